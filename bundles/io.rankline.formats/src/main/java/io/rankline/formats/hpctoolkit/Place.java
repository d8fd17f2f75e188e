package io.rankline.formats.hpctoolkit;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * Where a timeline ran.
 *
 * @param rank {@link #NO_RANK} without MPI, where the host and the process tell processes apart
 * @param numbers of the thread, or of the GPU's device, context and stream
 */
record Place(long rank, String host, long process, boolean isGpu, long[] numbers, String name) {
  static final long NO_RANK = Integer.MAX_VALUE;

  /** By rank, and within one the threads before the GPU streams. */
  static final Comparator<Place> ROW_ORDER =
      ((Comparator<Place>) Place::compareProcesses)
          .thenComparing(Place::isGpu)
          .thenComparing(Place::numbers, Arrays::compare);

  /** In file names and merged files, GPU streams are threads from this number on. */
  private static final int FIRST_STREAM = 500;

  static Place ofThread(long rank, long thread, String host) {
    boolean isGpu = thread >= FIRST_STREAM;
    String name = (isGpu ? "GPU stream " : "Thread ") + thread;
    return new Place(Math.min(rank, NO_RANK), host, 0, isGpu, new long[] {thread}, name);
  }

  /** The place of a timeline of which only its position in the file is known. */
  static Place unknown(int position) {
    return new Place(NO_RANK, "", position, false, new long[0], "Timeline " + position);
  }

  static int compareProcesses(Place a, Place b) {
    if (a.rank != NO_RANK || b.rank != NO_RANK) {
      return Long.compare(a.rank, b.rank);
    }
    return a.host.equals(b.host) ? Long.compare(a.process, b.process) : a.host.compareTo(b.host);
  }

  /** Puts a place together from the levels of a tuple, which come from coarse to fine. */
  static final class Tuple {
    private final StringJoiner name = new StringJoiner(", ");
    private long rank = NO_RANK;
    private String host = "";
    private String core = "";
    private boolean isGpu;
    private long[] numbers = {};

    void add(String kind, long id) {
      switch (kind) {
        case "NODE" -> host = String.format(Locale.ROOT, "%08x", id);
        case "RANK" -> rank = id < 0 ? NO_RANK : Math.min(id, NO_RANK);
        case "CORE" -> core = " (core " + id + ")";
        default -> {
          isGpu |= kind.startsWith("GPU");
          String word = kind.replaceFirst("^GPU", "").toLowerCase(Locale.ROOT);
          name.add((word.equals("thread") ? "Thread" : word) + " " + id);
          numbers = Arrays.copyOf(numbers, numbers.length + 1);
          numbers[numbers.length - 1] = id;
        }
      }
    }

    Place place() {
      String levels = name.length() == 0 ? "Thread 0" : name.toString();
      return new Place(rank, host, 0, isGpu, numbers, (isGpu ? "GPU " : "") + levels + core);
    }
  }
}
