package io.rankline.formats.picl;

import io.rankline.formats.input.TextInput;

/**
 * The lines of new PICL: {@code record event seconds processor process count [descriptor values]}.
 */
final class NewLines extends PiclLines {
  static final int MARK = -2;
  static final int ENTRY = -3;
  static final int EXIT = -4;

  /** The event that lasts while tracing is on. */
  static final int TRACING = -901;

  /** In place of a processor: the record defines something for all of them. */
  private static final int ALL = -1;

  int type;
  int event;
  long count;
  long bytes;
  long tag;
  long partner;

  private boolean metStart;

  NewLines(TextInput in) {
    super(in);
  }

  boolean hasNode() {
    return node != ALL;
  }

  boolean sends() {
    return type == ENTRY && (event == -21 || event == -22 || event == -27);
  }

  boolean receives() {
    return type == EXIT && (event == -51 || event == -52 || event == -61);
  }

  /** Whether the values are those of a message. A lower level of tracing leaves them out. */
  boolean isMessage() {
    return count > 0 && (sends() || receives());
  }

  @Override
  protected boolean parse() {
    long wideType = number();
    long wideEvent = number();
    type = (int) wideType;
    event = (int) wideEvent;
    nanos = fixedPoint(1_000_000_000);
    node = number();
    number(); // the process on that processor
    count = number();
    if (type != wideType || type >= 0 || event != wideEvent || count < 0) {
      return false;
    }
    if (count > 0 && !skipDescriptor()) {
      return false;
    }
    if (isMessage()) {
      bytes = number();
      tag = number();
      partner = number();
    }
    return isNode(node) || (node == ALL && type != ENTRY && type != EXIT);
  }

  /** The descriptor is the number of a data type, or a scanf format in quotes. */
  private boolean skipDescriptor() {
    TextInput in = in();
    if (in.skipBlanks() != '"') {
      return number() >= 0;
    }
    in.skip();
    in.skipTo('"');
    if (in.peek() != '"') {
      return false;
    }
    in.skip();
    return true;
  }

  @Override
  boolean startsTrace() {
    return type == ENTRY && event == TRACING;
  }

  @Override
  boolean endsTrace() {
    return type == EXIT && event == TRACING;
  }

  @Override
  protected boolean isTypical(int before) {
    metStart |= startsTrace();
    return before > 0 || startsTrace() || !hasNode();
  }

  @Override
  protected boolean isConvincing(boolean moreFollow) {
    return metStart;
  }
}
