package io.rankline.tests.writers;

import java.io.IOException;
import java.nio.file.Path;

/**
 * Writes ALOG.
 *
 * @param rollover the microseconds after which the timer starts again; 0 if it never does
 */
public record AlogWriter(long rollover) implements TraceWriter {
  @Override
  public String format() {
    return "alog";
  }

  @Override
  public boolean isText() {
    return true;
  }

  @Override
  public Path write(Run run, Path folder) throws IOException {
    Path file = folder.resolve("run.log");
    try (TextOutput out = new TextOutput(file)) {
      out.put("-1 0 0 0 0 0 simulation").endLine();
      out.numbers(-2, 0, 0, run.events(), 0, 0).endLine();
      out.numbers(-3, 0, 0, run.ranks(), 0, 0).endLine();
      out.numbers(-6, 0, 0, 0, 0, Run.START_MICROS).endLine();
      out.numbers(-7, 0, 0, 0, 0, run.endMicros()).endLine();
      out.numbers(-11, 0, 0, 0, 0, rollover).endLine();
      for (State state : State.values()) {
        out.numbers(-13, 0, state.startType(), state.startType() + 1, 0, 0)
            .put(" red:gray " + state.label())
            .endLine();
      }
      run.replay(
          new Recorder() {
            @Override
            public void call(int rank, long micros, State state, boolean enters)
                throws IOException {
              event(out, state.startType() + (enters ? 0 : 1), rank, 0, micros).endLine();
            }

            @Override
            public void message(
                int rank, long micros, boolean sends, int partner, int tag, int bytes)
                throws IOException {
              event(out, sends ? -101 : -102, rank, partner, micros)
                  .put(" ")
                  .numbers(tag, bytes)
                  .endLine();
            }
          });
    }
    return file;
  }

  private TextOutput event(TextOutput out, int type, int rank, int data, long micros) {
    long cycle = rollover == 0 ? 0 : micros / rollover;
    return out.numbers(type, rank, 0, data, cycle, micros - cycle * rollover);
  }
}
