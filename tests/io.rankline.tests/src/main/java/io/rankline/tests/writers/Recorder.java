package io.rankline.tests.writers;

import java.io.IOException;

/** Takes the events of a {@link Run}, in the order of time over all ranks. */
public interface Recorder {
  /** A function begins or ends. */
  void call(int rank, long micros, State state, boolean enters) throws IOException;

  /**
   * One end of a message. A send follows the enter of {@link State#SEND} at the same time, and a
   * receive comes just before the leave of {@link State#RECEIVE}.
   */
  void message(int rank, long micros, boolean sends, int partner, int tag, int bytes)
      throws IOException;
}
