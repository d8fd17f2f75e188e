package io.rankline.tests.writers;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;

/**
 * Writes OTF2.
 *
 * @param localIdsAndClocks whether each rank has region ids and a clock of its own, as with Score-P
 */
public record Otf2Writer(ByteOrder order, int chunkBytes, boolean localIdsAndClocks)
    implements TraceWriter {
  private static final int REGIONS = State.values().length;

  @Override
  public String format() {
    return "otf2";
  }

  @Override
  public Path write(Run run, Path folder) throws IOException {
    try (Otf2Archive archive = new Otf2Archive(folder, run.ranks(), order, chunkBytes)) {
      for (State state : State.values()) {
        archive.region(
            state.ordinal(), state.label(), state.isMpi() ? Otf2Archive.MPI : Otf2Archive.USER);
      }
      for (int rank = 0; localIdsAndClocks && rank < run.ranks(); rank++) {
        writeLocalDefinitions(archive.local(rank), rank);
      }
      run.replay(
          new Recorder() {
            @Override
            public void call(int rank, long micros, State state, boolean enters)
                throws IOException {
              at(rank, micros)
                  .begin(enters ? 12 : 13, (state.ordinal() + shift(rank)) % REGIONS)
                  .end();
            }

            @Override
            public void message(
                int rank, long micros, boolean sends, int partner, int tag, int bytes)
                throws IOException {
              at(rank, micros).begin(sends ? 14 : 18, partner, shift(rank), tag, bytes).end();
            }

            private Otf2File at(int rank, long micros) {
              return archive.events(rank).at(1000 * micros - clockOffset(rank));
            }
          });
      return archive.anchor();
    }
  }

  /** How far a rank's ids lie from the global ones. */
  private int shift(int rank) {
    return localIdsAndClocks ? rank : 0;
  }

  private long clockOffset(int rank) {
    return shift(rank) * (rank % 2 == 0 ? 77_777L : -123_456_789L);
  }

  private void writeLocalDefinitions(Otf2File local, int rank) throws IOException {
    local.begin(5).bytes(3).numbers(REGIONS).bytes(0);
    for (int id = 0; id < REGIONS; id++) {
      local.numbers(Math.floorMod(id - rank, REGIONS));
    }
    local.end();
    local.begin(5).bytes(6).numbers(1).bytes(1).numbers(rank, 0).end();
    for (long time : new long[] {1, 2000 * Run.START_MICROS}) {
      local
          .begin(6)
          .fixed(time, Long.BYTES)
          .numbers(clockOffset(rank))
          .fixed(0, Double.BYTES)
          .end();
    }
  }
}
