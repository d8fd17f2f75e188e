package io.rankline.tests.writers;

import java.io.IOException;

/** Writes new PICL, as MPICL does. */
record NewPiclWriter() implements PiclWriter {
  @Override
  public String name() {
    return "picl-new";
  }

  @Override
  public String nameOf(State state) {
    return switch (state) {
      case MAIN -> "tracing";
      case RECEIVE -> "recv";
      default -> new OldPiclWriter().nameOf(state);
    };
  }

  @Override
  public Recorder lines(TextOutput out) {
    return new Lines(out);
  }

  private record Lines(TextOutput out) implements Recorder {
    @Override
    public void call(int rank, long micros, State state, boolean enters) throws IOException {
      // The entry of a send and the exit of a receive are written with their message.
      if (state != (enters ? State.SEND : State.RECEIVE)) {
        begin(rank, micros, state, enters).put(" 0").endLine();
      }
    }

    @Override
    public void message(int rank, long micros, boolean sends, int partner, int tag, int bytes)
        throws IOException {
      begin(rank, micros, sends ? State.SEND : State.RECEIVE, sends)
          .put(" 3 2 ")
          .numbers(bytes, tag, partner)
          .endLine();
    }

    private TextOutput begin(int rank, long micros, State state, boolean enters) {
      int event =
          switch (state) {
            case MAIN -> -901;
            case SEND -> -21;
            case RECEIVE -> -52;
            case BARRIER -> -402;
            default -> state.ordinal();
          };
      String fraction = Long.toString(1_000_000 + micros % 1_000_000).substring(1);
      return out.numbers(enters ? -3 : -4, event, micros / 1_000_000)
          .put(".")
          .put(fraction)
          .put(" ")
          .numbers(rank, 0);
    }
  }
}
