package io.rankline.store.samples;

import io.rankline.model.CallingContext;
import io.rankline.model.Definitions;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The call paths of a sampled trace, as a tree. Contexts that pass through the same regions, such
 * as two lines of one function, are one path.
 */
public final class CallPaths {
  /** The path without frames. */
  public static final int EMPTY = 0;

  private final int[] pathOfContext;
  private final int[] parents;
  private final int[] slots;
  private final int[] depths;
  private int deepest;

  private CallPaths(List<CallingContext> contexts) {
    pathOfContext = new int[contexts.size()];
    parents = new int[contexts.size() + 1];
    slots = new int[parents.length];
    depths = new int[parents.length];
    Long2IntOpenHashMap children = new Long2IntOpenHashMap();
    int index = 0;
    for (CallingContext context : contexts) {
      int parent = context.parent() < 0 ? EMPTY : pathOfContext[context.parent()];
      long key = (long) parent << Integer.SIZE | context.region();
      int path = children.get(key);
      if (path == EMPTY) {
        path = children.size() + 1;
        children.put(key, path);
        parents[path] = parent;
        slots[path] = context.region() + 1;
        depths[path] = depths[parent] + 1;
        deepest = Math.max(deepest, depths[path]);
      }
      pathOfContext[index++] = path;
    }
  }

  /** The paths of a trace; null if it is not sampled. */
  public static @Nullable CallPaths of(Definitions definitions) {
    return definitions.unrecorded().contains(Definitions.Unrecorded.CALLS)
        ? new CallPaths(definitions.contexts())
        : null;
  }

  /** The length of the longest path. */
  public int deepest() {
    return deepest;
  }

  /** The path of a context. */
  public int path(int context) {
    return pathOfContext[context];
  }

  /** The slot of a path's last region. */
  public int slot(int path) {
    return slots[path];
  }

  int parent(int path) {
    return parents[path];
  }

  int depth(int path) {
    return depths[path];
  }
}
