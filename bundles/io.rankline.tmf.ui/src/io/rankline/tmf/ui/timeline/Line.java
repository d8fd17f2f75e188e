package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.Trace;
import java.util.List;

/**
 * One line of the tree of nodes, processes, threads and their call stacks.
 *
 * @param key what to fold or unfold when the line is clicked
 * @param locations all that lie below a group, or else the one that is shown
 * @param level of the call stack, or {@link Trace#INNERMOST}
 */
record Line(Kind kind, String key, String label, int indent, List<Integer> locations, int level) {
  enum Kind {
    /** A node or process whose members follow. */
    OPEN_GROUP,
    /** A node or process that shows its members in one row. */
    FOLDED_GROUP,
    /** A location whose call stack follows. */
    OPEN_ROW,
    FOLDED_ROW,
    /** A location that has no calls. */
    PLAIN_ROW,
    LEVEL
  }

  /** Headings and levels need no more than this, however much room there is. */
  private static final int SMALL = 18;

  int height(int pitch) {
    return kind == Kind.OPEN_GROUP || kind == Kind.LEVEL ? Math.min(pitch, SMALL) : pitch;
  }

  boolean isOpen() {
    return kind == Kind.OPEN_GROUP || kind == Kind.OPEN_ROW;
  }

  boolean canFold() {
    return kind != Kind.PLAIN_ROW && kind != Kind.LEVEL;
  }

  /** Whether this is where a location's innermost calls are drawn. */
  boolean shows(int location) {
    return kind != Kind.OPEN_GROUP && kind != Kind.LEVEL && locations.contains(location);
  }
}
