package io.rankline.formats.picl;

/**
 * The latest {@code send}, {@code recv} or {@code sync} of a node in old PICL. It has no record
 * that ends it: the second {@code compstats} after it does, which may stand in a later slice.
 */
final class OpenCall {
  private static final int NONE_YET = 0;
  private static final int COMPSTATS_TO_END = 2;

  int type = NONE_YET;
  long partner;
  long tag;
  long bytes;

  /** The time of the node's last record. */
  long lastNanos;

  private int compstats;

  /** Whether a type of record begins a call, and so ends one that is still open. */
  static boolean begins(int type) {
    return type == OldLines.SEND
        || type == OldLines.RECV
        || type == OldLines.SYNC
        || type == OldLines.RECV_BLOCKING;
  }

  boolean isOpen() {
    return type != NONE_YET && type != OldLines.RECV_BLOCKING && compstats < COMPSTATS_TO_END;
  }

  /** Takes the node's next record. */
  void advance(OldLines line) {
    lastNanos = line.nanos;
    if (line.type == OldLines.COMPSTATS) {
      compstats = Math.min(compstats + 1, COMPSTATS_TO_END);
    } else if (begins(line.type)) {
      type = line.type;
      partner = line.fields[0];
      tag = line.fields[1];
      bytes = line.fields[2];
      compstats = 0;
    }
  }

  /** The state after this one and a later slice, which was surveyed without knowing this one. */
  OpenCall followedBy(OpenCall later) {
    OpenCall latest = later.type == NONE_YET ? this : later;
    OpenCall both = new OpenCall();
    both.type = latest.type;
    both.partner = latest.partner;
    both.tag = latest.tag;
    both.bytes = latest.bytes;
    both.compstats = later.type == NONE_YET ? compstats + later.compstats : later.compstats;
    both.lastNanos = later.lastNanos;
    return both;
  }
}
