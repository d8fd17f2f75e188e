package io.rankline.tests.writers;

import java.io.IOException;

/** Writes old PICL, whose user states are numbered blocks. */
record OldPiclWriter() implements PiclWriter {
  @Override
  public String name() {
    return "picl-old";
  }

  @Override
  public String nameOf(State state) {
    return switch (state) {
      case SEND -> "send";
      case RECEIVE -> "recv_blocking";
      case BARRIER -> "barrier";
      default -> "state_" + state.ordinal();
    };
  }

  @Override
  public Recorder lines(TextOutput out) {
    return new Lines(out);
  }

  private record Lines(TextOutput out) implements Recorder {
    @Override
    public void call(int rank, long micros, State state, boolean enters) throws IOException {
      if (state == State.MAIN && enters) {
        line(1, rank, micros, 0, 0, 0);
      }
      if (state == State.SEND && !enters) {
        line(11, rank, micros, 0, 0);
      } else if (state == State.RECEIVE && enters) {
        line(7, rank, micros, -1);
      } else if (state != State.SEND && state != State.RECEIVE) {
        line(enters ? 20 : 21, rank, micros, state == State.BARRIER ? -1 : state.ordinal(), 0, 0);
      }
      if (state == State.MAIN && !enters) {
        line(19, rank, micros, 0);
      }
    }

    @Override
    public void message(int rank, long micros, boolean sends, int partner, int tag, int bytes)
        throws IOException {
      line(sends ? 4 : 8, rank, micros, partner, tag, bytes);
      if (sends) {
        line(11, rank, micros, 0, 0);
      }
    }

    private void line(int type, int rank, long micros, long... fields) throws IOException {
      out.numbers(type, micros / 1_000_000, micros % 1_000_000, rank)
          .put(" ")
          .numbers(fields)
          .endLine();
    }
  }
}
