package io.rankline.tests.writers;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** Writes CLOG, with the definitions last, as MPE does. */
public record ClogWriter(int blockBytes) implements TraceWriter {
  @Override
  public String format() {
    return "clog";
  }

  @Override
  public String nameOf(State state) {
    return state.isMpi()
        ? state.label().substring("MPI_".length()).toUpperCase(Locale.ROOT)
        : state.label();
  }

  @Override
  public Path write(Run run, Path folder) throws IOException {
    Path file = folder.resolve("run.clog");
    try (ClogFile out = new ClogFile(file, blockBytes)) {
      for (int rank = 0; rank < run.ranks(); rank++) {
        out.init(0, rank);
      }
      run.replay(
          new Recorder() {
            @Override
            public void call(int rank, long micros, State state, boolean enters)
                throws IOException {
              out.event(micros / 1e6, rank, state.startType() + (enters ? 0 : 1), 0, "");
            }

            @Override
            public void message(
                int rank, long micros, boolean sends, int partner, int tag, int bytes)
                throws IOException {
              out.event(micros / 1e6, rank, sends ? -101 : -102, partner, tag + " " + bytes);
            }
          });
      for (State state : State.values()) {
        out.defineState(state.startType(), "red:gray", nameOf(state), false);
      }
    }
    return file;
  }
}
