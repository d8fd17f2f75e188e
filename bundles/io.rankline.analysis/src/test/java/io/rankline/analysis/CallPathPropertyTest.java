package io.rankline.analysis;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.model.EventKind;
import io.rankline.model.RegionKind;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import org.junit.Test;

/** All that depends on whole call paths equals a naive replay, also with hidden regions. */
public class CallPathPropertyTest extends RandomRunCase {
  /** A node of the tree of the frames that are not hidden. */
  private static final class Node {
    final Node parent;
    final int region;
    final int depth;
    final Map<Integer, Node> children = new HashMap<>();
    long calls;
    double exclusive;

    Node(Node parent, int region) {
      this.parent = parent;
      this.region = region;
      depth = parent == null ? 0 : parent.depth + 1;
    }

    Node cutAt(int level) {
      return depth > level ? parent.cutAt(level) : this;
    }

    double inclusive() {
      double sum = exclusive;
      for (Node child : children.values()) {
        sum += child.inclusive();
      }
      return sum;
    }
  }

  private interface Stretches {
    void take(Node node, double fromNanos, double toNanos);
  }

  private final Map<Replay.Stack, Node> nodes = new IdentityHashMap<>();
  private Node root;
  private Set<Integer> hidden;

  private Trace hideSome() {
    hidden = anyRegions();
    nodes.clear();
    root = new Node(null, Trace.NO_REGION);
    return trace.hiding(Hidden.regions(hidden));
  }

  private Node nodeOf(Replay.Stack stack) {
    Node node = stack.depth() == 0 ? root : nodes.get(stack);
    if (node == null) {
      Node below = nodeOf(stack.below());
      int region = stack.top().region;
      node =
          hidden.contains(region)
              ? below
              : below.children.computeIfAbsent(region, key -> new Node(below, key));
      nodes.put(stack, node);
    }
    return node;
  }

  private void replay(Selection selection, Stretches stretches) {
    for (int location : selection.locations()) {
      List<Replay.Step> steps = replay.steps.get(location);
      for (int i = 0; i < steps.size(); i++) {
        Replay.Step step = steps.get(i);
        if (step.item().kind() == EventKind.ENTER
            && !hidden.contains(step.region())
            && replay.isIn(step.ticks(), selection)) {
          nodeOf(step.stack()).calls++;
        }
        long next = steps.get(Math.min(i + 1, steps.size() - 1)).ticks();
        double from = Math.max(selection.fromNanos(), replay.exactNanos(step.ticks()));
        double to = Math.min(selection.toNanos(), replay.exactNanos(next));
        if (from < to) {
          stretches.take(nodeOf(step.stack()), from, to);
        }
      }
    }
  }

  @Test
  public void theCallTreeHasTheHeaviestPathsWithExactFigures() {
    for (int trial = 0; trial < 3; trial++) {
      Trace shown = hideSome();
      Selection selection = anySelection();
      replay(selection, (node, from, to) -> node.exclusive += (to - from) / 1e9);
      int most = 1 + random.nextInt(200);
      CallTree tree = shown.callTree(selection, most);
      double slack = slackSeconds(selection) + 1e-12 * tree.seconds();
      assertTrue(tree.nodes().size() == most || (tree.nodes().size() < most && tree.isComplete()));
      assertEquals(
          root.inclusive() - root.exclusive, tree.seconds(), slack + 1e-12 * root.exclusive);
      double lightest =
          tree.nodes().stream().mapToDouble(CallTree.Node::inclusiveSeconds).min().orElse(0);
      assertCallees(tree, CallTree.ROOT, root, tree.isComplete() ? 0 : lightest, slack);
    }
  }

  /** Returns the time of the callees that the tree leaves out. */
  private static double assertCallees(
      CallTree tree, int index, Node caller, double mostOmitted, double slack) {
    Map<Integer, Node> left = new HashMap<>(caller.children);
    for (CallTree.Node actual : tree.children(index)) {
      Node expected =
          Objects.requireNonNullElse(
              left.remove(actual.region()), new Node(caller, actual.region()));
      assertEquals(expected.depth, actual.depth());
      assertEquals(expected.calls, actual.calls().orElseThrow());
      assertEquals(expected.exclusive, actual.exclusiveSeconds(), slack);
      assertEquals(expected.inclusive(), actual.inclusiveSeconds(), slack);
      assertEquals(
          assertCallees(tree, actual.index(), expected, mostOmitted, slack),
          actual.omittedSeconds(),
          slack);
    }
    for (Node omitted : left.values()) {
      assertTrue(omitted.inclusive() <= mostOmitted + slack);
      assertTrue(omitted.calls == 0 || !tree.isComplete());
    }
    return left.values().stream().mapToDouble(Node::inclusive).sum();
  }

  @Test
  public void sharesShowTheChosenDepthAtTheRightTime() {
    for (int trial = 0; trial < 6; trial++) {
      Trace shown = hideSome();
      int level =
          random.nextInt(3) == 0
              ? Trace.INNERMOST
              : 1 + random.nextInt(random.nextBoolean() ? 4 : 300);
      boolean fills = level == Trace.INNERMOST || random.nextBoolean();
      Selection selection = anySelection();
      long rows =
          selection.locations().stream()
              .filter(location -> !replay.calls.get(location).isEmpty())
              .count();
      double length = selection.toNanos() - selection.fromNanos();
      if (rows == 0 || length < 1000) {
        continue;
      }
      int pixels = 1 + random.nextInt(60);
      Map<Integer, Double> seconds = new HashMap<>();
      double[][] expected = new double[RegionKind.values().length][pixels];
      replay(
          selection,
          (node, from, to) -> {
            Node seen = level == Trace.INNERMOST ? node : node.cutAt(level);
            if (seen != root && (fills || seen.depth == level)) {
              seconds.merge(seen.region, (to - from) / 1e9, Double::sum);
              double scale = pixels / length;
              spread(
                  expected[run.regions.get(seen.region).kind().ordinal()],
                  (from - selection.fromNanos()) * scale,
                  (to - selection.fromNanos()) * scale,
                  1.0 / rows);
            }
          });
      Trace cut = fills ? shown.cutAtDepth(level) : shown.atLevel(level);
      Map<Integer, Double> actual = cut.shownSeconds(selection);
      for (int region = 0; region < run.regions.size(); region++) {
        double shownFor = seconds.getOrDefault(region, 0.0);
        assertEquals(
            shownFor, actual.getOrDefault(region, 0.0), slackSeconds(selection) + 1e-12 * shownFor);
      }
      KindShares shares = cut.kindShares(selection, pixels);
      Thumbnail cells = cut.thumbnail(selection, pixels, 1);
      for (RegionKind kind : RegionKind.values()) {
        assertAreas(expected[kind.ordinal()], pixel -> shares.share(kind, pixel), 1);
        assertAreas(
            expected[kind.ordinal()],
            pixel -> Shares.of(cells.shares(0, pixel), kind),
            (double) rows / selection.locations().size());
      }
    }
  }

  private static void spread(double[] pixels, double left, double right, double weight) {
    for (int pixel = (int) left; pixel < Math.min(right, pixels.length); pixel++) {
      pixels[pixel] += weight * (Math.min(right, pixel + 1) - Math.max(left, pixel));
    }
  }

  /** Time may slip into the next pixel, but not further, and none may get lost. */
  private static void assertAreas(double[] expected, IntToDoubleFunction actual, double scale) {
    double error = 0;
    for (int pixel = 0; pixel < expected.length; pixel++) {
      error += actual.applyAsDouble(pixel) - scale * expected[pixel];
      assertEquals(0, error, (pixel + 1) * ROUNDING + (pixel + 1 < expected.length ? 1 : 0));
    }
  }
}
