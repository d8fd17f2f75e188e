package io.rankline.store.samples;

import java.util.Arrays;

/**
 * Follows a location from one sample's call path to the next. The frames that two neighbours share
 * go on, and the others end and begin. A step costs as much as the paths differ.
 */
public final class PathWalker {
  private final CallPaths paths;

  /** The part of the present path up to each level. */
  private int[] levels = new int[16];

  private int depth;

  /** A walker at the empty path. */
  public PathWalker(CallPaths paths) {
    this.paths = paths;
  }

  /** Moves to a path, and returns the number of frames that go on. */
  public int moveTo(int next) {
    int path = next;
    int before = depth;
    depth = paths.depth(path);
    if (depth >= levels.length) {
      levels = Arrays.copyOf(levels, 2 * depth);
    }
    int level = depth;
    for (; level > before || levels[level] != path; level--) {
      levels[level] = path;
      path = paths.parent(path);
    }
    return level;
  }

  /** The same for the path of a context. */
  public int moveToContext(int context) {
    return moveTo(paths.path(context));
  }

  /** The length of the present path. */
  public int depth() {
    return depth;
  }

  /** The slot at a level of the present path, from 1. */
  public int slotAt(int level) {
    return paths.slot(levels[level]);
  }
}
