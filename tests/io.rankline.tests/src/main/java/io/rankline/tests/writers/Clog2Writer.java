package io.rankline.tests.writers;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;

/** Writes CLOG-2. Where the version allows, MPI runs on a communicator with the ranks reversed. */
public record Clog2Writer(String version, ByteOrder order, int blockBytes) implements TraceWriter {
  private static final int REVERSED = 2;

  @Override
  public String format() {
    return "clog2";
  }

  @Override
  public Path write(Run run, Path folder) throws IOException {
    Path file = folder.resolve("run.clog2");
    String[] keys =
        version.equals(Clog2File.CURRENT)
            ? new String[] {"max_comm_world_size=", Integer.toString(run.ranks())}
            : new String[0];
    try (Clog2File out = new Clog2File(file, version, order, blockBytes, keys)) {
      for (int rank = 0; rank < run.ranks(); rank++) {
        out.communicator(0, 0, rank, rank);
        out.communicator(100, REVERSED, run.ranks() - 1 - rank, rank);
      }
      run.replay(new Events(out, run.ranks()));
      for (State state : State.values()) {
        out.defineState(state.startType(), "red", state.label(), "");
      }
    }
    return file;
  }

  private record Events(Clog2File out, int ranks) implements Recorder {
    @Override
    public void call(int rank, long micros, State state, boolean enters) throws IOException {
      out.event(micros / 1e6, place(rank, state.isMpi()), state.startType() + (enters ? 0 : 1));
    }

    @Override
    public void message(int rank, long micros, boolean sends, int partner, int tag, int bytes)
        throws IOException {
      out.message(micros / 1e6, place(rank, true), sends, place(partner, true), tag, bytes);
    }

    private Clog2File.Place place(int rank, boolean inMpi) {
      return inMpi && out.hasCommunicators()
          ? new Clog2File.Place(REVERSED, ranks - 1 - rank, 0)
          : new Clog2File.Place(0, rank, 0);
    }
  }
}
