package io.rankline.tmf.core.tests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes a small OTF trace whose ticks are nanoseconds. Rank r is called "Rank r". */
public final class OtfWriter {
  /** The name of the one counter. */
  public static final String COUNTER = "flops";

  private final List<StringBuilder> streams = new ArrayList<>();
  private final List<String> regions = new ArrayList<>();
  private String source = "";

  private int counterProperties = 5;

  /** A trace with this many ranks. */
  public OtfWriter(int ranks) {
    for (int rank = 0; rank < ranks; rank++) {
      streams.add(new StringBuilder());
    }
  }

  /**
   * Iterations of 10 µs, in which each rank computes in "solve" for 7 µs, sends 64 bytes to the
   * next rank in 1 µs, and takes 2 µs to receive. That is 8 events for each rank and iteration.
   */
  public static OtfWriter ring(int ranks, int iterations) {
    OtfWriter ring = new OtfWriter(ranks);
    for (int rank = 0; rank < ranks; rank++) {
      for (long time = 0; time < iterations * 10_000L; time += 10_000) {
        ring.enter(rank, time, "solve").leave(rank, time + 7_000);
        ring.enter(rank, time + 7_000, "MPI_Send");
        ring.send(rank, time + 7_500, (rank + 1) % ranks);
        ring.leave(rank, time + 8_000).enter(rank, time + 8_000, "MPI_Recv");
        ring.receive(rank, time + 9_500, (rank + ranks - 1) % ranks);
        ring.leave(rank, time + 10_000);
      }
    }
    return ring;
  }

  /** Sends 64 bytes with the tag 7. */
  public OtfWriter send(int rank, long nanos, int to) {
    return record(rank, nanos, "S" + id(to) + "L40T7C1");
  }

  /** Receives them. */
  public OtfWriter receive(int rank, long nanos, int from) {
    return record(rank, nanos, "R" + id(from) + "L40T7C1");
  }

  /** Enters a region, which is MPI's if its name begins so. */
  public OtfWriter enter(int rank, long nanos, String region) {
    if (!regions.contains(region)) {
      regions.add(region);
    }
    return record(rank, nanos, "E" + id(regions.indexOf(region)));
  }

  /** Leaves the innermost region. */
  public OtfWriter leave(int rank, long nanos) {
    return record(rank, nanos, "L");
  }

  /** Makes the counter one that grows from the start of the run, and not a level. */
  public OtfWriter withAccumulatingCounter() {
    counterProperties = 0;
    return this;
  }

  /** Records a value of the counter. */
  public OtfWriter sample(int rank, long nanos, long value) {
    return record(rank, nanos, "CNT1V" + Long.toHexString(value));
  }

  /** Takes part in a broadcast of 128 bytes from rank 0. */
  public OtfWriter broadcast(int rank, long nanos, long duration) {
    return record(rank, nanos, "COP1C1RT1S80R80D" + Long.toHexString(duration));
  }

  /** Says where in the program all regions stand. */
  public OtfWriter definedIn(String file, int line) {
    source = "DSF1NM\"" + file + "\"\nDS1F1LN" + Integer.toHexString(line) + "\n";
    return this;
  }

  private OtfWriter record(int rank, long nanos, String record) {
    streams.get(rank).append(Long.toHexString(nanos) + "\n*" + id(rank) + "\n" + record + "\n");
    return this;
  }

  private static String id(int index) {
    return Integer.toHexString(index + 1);
  }

  /** Writes run.otf and its other files into a folder, and returns run.otf. */
  public Path write(Path folder) throws IOException {
    StringBuilder master = new StringBuilder();
    StringBuilder members = new StringBuilder();
    StringBuilder definitions = new StringBuilder("DTR3b9aca00\n");
    for (int rank = 0; rank < streams.size(); rank++) {
      master.append(id(rank) + ":" + id(rank) + "\n");
      members.append(id(rank) + ",");
      definitions.append("DP" + id(rank) + "NM\"Rank " + rank + "\"\n");
      Files.writeString(folder.resolve("run." + id(rank) + ".events"), streams.get(rank));
    }
    definitions.append("DPG1M" + members + "NM\"MPI_COMM_WORLD\"\n");
    definitions.append("DFG1NM\"Application\"\nDFG2NM\"MPI\"\n");
    definitions.append(
        "DCG1NM\"Counters\"\nDCNT1G1NM\"" + COUNTER + "\"P" + counterProperties + "U\"\"\n");
    definitions.append("DCO1NM\"MPI_Bcast\"Y2\n").append(source);
    for (int region = 0; region < regions.size(); region++) {
      String name = regions.get(region);
      int group = name.startsWith("MPI_") ? 2 : 1;
      definitions.append("DF" + id(region) + "G" + group + "NM\"" + name + "\"");
      definitions.append(source.isEmpty() ? "\n" : "X1\n");
    }
    Files.writeString(folder.resolve("run.0.def"), definitions);
    return Files.writeString(folder.resolve("run.otf"), master);
  }
}
