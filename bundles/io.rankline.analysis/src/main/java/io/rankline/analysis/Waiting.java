package io.rankline.analysis;

import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * The waiting in a selection, summed over its locations.
 *
 * @param unknownKinds those of which the records tell too little: their sums are lower bounds
 * @param byRank each rank that has records, by rising rank
 * @param byRegion each call that waits, the most time first
 * @param overTime equal parts of the range
 * @param mpiSeconds all time in MPI, waiting or not
 * @param ioSeconds the time in I/O calls; empty if the trace defines none
 * @param gpuIdleSeconds the time in which GPU streams run nothing; empty if there are none
 */
public record Waiting(
    Times total,
    Set<WaitKind> unknownKinds,
    List<Rank> byRank,
    List<Region> byRegion,
    List<Times> overTime,
    double mpiSeconds,
    OptionalDouble ioSeconds,
    OptionalDouble gpuIdleSeconds) {

  /** Seconds by kind, in the order of {@link WaitKind}. */
  public record Times(List<Double> seconds) {
    /** The seconds of one kind. */
    public double of(WaitKind kind) {
      return seconds.get(kind.ordinal());
    }

    /** The seconds of all kinds but {@link WaitKind#UNKNOWN}. */
    public double known() {
      return seconds.subList(0, WaitKind.UNKNOWN.ordinal()).stream().reduce(0.0, Double::sum);
    }
  }

  /**
   * One rank.
   *
   * @param usefulSeconds of its first thread, outside MPI, barriers and recorded idleness
   * @param causedSeconds the waiting that goes back to it, whether or not it stands out
   */
  public record Rank(
      int rank,
      Times times,
      double usefulSeconds,
      double causedSeconds,
      double ioSeconds,
      double gpuIdleSeconds) {}

  /** The waiting in the calls of one region. */
  public record Region(int region, String name, Times times) {}

  /** The seconds of a kind; empty if the records tell too little of it. */
  public OptionalDouble seconds(WaitKind kind) {
    return unknownKinds.contains(kind) ? OptionalDouble.empty() : OptionalDouble.of(total.of(kind));
  }

  /** The time in MPI that no kind of waiting explains: transfers, and the library's own work. */
  public double unexplainedSeconds() {
    double waiting = total.known() - total.of(WaitKind.OPENMP_BARRIER) + total.of(WaitKind.UNKNOWN);
    return Math.max(0, mpiSeconds - waiting);
  }
}
