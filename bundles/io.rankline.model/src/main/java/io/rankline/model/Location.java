package io.rankline.model;

/**
 * One timeline: a process, a thread, a GPU stream or a source of counter values.
 *
 * @param id the trace's own id
 * @param name of the timeline itself, such as "Master thread"
 * @param process the name of the process that it belongs to, such as "MPI Rank 3"
 * @param node the name of the host; empty if the trace does not record it
 * @param rank the MPI rank of the process; without MPI, its position among the processes
 * @param thread its position within the process, from 0
 * @param endpoint the index of the location that messages are addressed to when they are meant for
 *     this one. Locations with one endpoint share their order of messages.
 * @param declared false if records name it, but the trace's definitions do not
 */
public record Location(
    long id,
    String name,
    String process,
    String node,
    Kind kind,
    int rank,
    int thread,
    int endpoint,
    boolean declared) {

  /** What runs on a location. */
  public enum Kind {
    THREAD,
    GPU_STREAM,
    /** Holds counter values only. */
    METRIC
  }

  /** A name that tells this timeline from the others without a tree around it. */
  public String label() {
    return thread == 0 || name.equals(process) ? process : process + " / " + name;
  }
}
