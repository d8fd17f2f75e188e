package io.rankline.formats.picl;

import io.rankline.formats.input.LogLines;
import io.rankline.formats.input.ProcessRows;
import io.rankline.formats.input.TextInput;

/** What the lines of old and new PICL have in common. */
abstract class PiclLines extends LogLines {
  /** The number of the machine that started the nodes. */
  static final int HOST = -32768;

  long node;
  long nanos;

  PiclLines(TextInput in) {
    super(in);
  }

  static boolean isNode(long number) {
    return number == HOST || (number >= 0 && ProcessRows.isProcess(number + 1));
  }

  /** Whether the record says that tracing begins on its node. */
  abstract boolean startsTrace();

  /** Whether the record says that tracing is over on its node. */
  abstract boolean endsTrace();
}
