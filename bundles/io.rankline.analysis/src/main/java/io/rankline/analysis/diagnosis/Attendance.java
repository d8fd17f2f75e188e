package io.rankline.analysis.diagnosis;

/**
 * The collectives of one location in one group. Until they are linked, the note of each begin holds
 * the root, and its peer is the distance back to the begin before.
 */
final class Attendance {
  final long group;
  final int location;
  int count;

  /** The begin of the last one that is not linked yet. */
  int last;

  Attendance(long group, int location) {
    this.group = group;
    this.location = location;
  }

  /** Who meets in a group. The other half of its number tells which of these it is. */
  enum Scope {
    COMMUNICATOR,
    /** The threads of a team, which has a communicator's index. */
    TEAM,
    /**
     * All threads of a rank. The trace does not say so, and it holds only if their counts agree.
     */
    PROCESS,
    /** All ranks, for the calls of a region. That is assumed likewise. */
    WORLD;

    long group(int which) {
      return (long) ordinal() << 32 | which;
    }
  }

  Scope scope() {
    return Scope.values()[(int) (group >>> 32)];
  }
}
