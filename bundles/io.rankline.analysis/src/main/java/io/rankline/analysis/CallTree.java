package io.rankline.analysis;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/**
 * The time of a selection by call path, summed over its locations. The figures of each node are
 * exact. Where the paths are too many, those with the least time are left out, and their callers
 * say how much time that is.
 */
public final class CallTree {
  /** In place of a node: what the outermost calls hang from. */
  public static final int ROOT = -1;

  /**
   * One call path.
   *
   * @param index its place in {@link #nodes}
   * @param parent the index of its caller, or {@link #ROOT}
   * @param depth 1 for an outermost call
   * @param calls those that begin in the range; empty in a sampled trace
   * @param omittedSeconds the time in callees that the tree leaves out
   * @param offsetSeconds where it begins in a flame graph that is {@link #seconds} wide
   */
  public record Node(
      int index,
      int parent,
      int depth,
      int region,
      OptionalLong calls,
      double inclusiveSeconds,
      double exclusiveSeconds,
      double omittedSeconds,
      double offsetSeconds) {}

  private final List<Node> nodes;
  private final double seconds;
  private final boolean complete;
  private final Map<Integer, List<Node>> children;

  CallTree(List<Node> nodes, double seconds, boolean complete) {
    this.nodes = List.copyOf(nodes);
    this.seconds = seconds;
    this.complete = complete;
    children =
        nodes.stream()
            .collect(Collectors.groupingBy(Node::parent, Collectors.toUnmodifiableList()));
  }

  /** All nodes, each followed by its callees, of which the one with the most time comes first. */
  public List<Node> nodes() {
    return nodes;
  }

  /** The callees of the node with this index, or of {@link #ROOT}, the most time first. */
  public List<Node> children(int node) {
    return children.getOrDefault(node, List.of());
  }

  /** The time in all calls together, with those that are left out. */
  public double seconds() {
    return seconds;
  }

  /** Whether no path is left out. */
  public boolean isComplete() {
    return complete;
  }
}
