package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.Trace;
import io.rankline.analysis.TraceInfo;
import io.rankline.model.Location;
import io.rankline.render.Printable;
import io.rankline.tmf.ui.common.Styles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Arranges locations as a tree. A level that would tell nothing is left out. */
final class RowTree {
  private final Styles styles;
  private final TraceInfo info;
  private final Set<String> toggled;
  private final List<Location> locations;
  private final List<Line> lines = new ArrayList<>();

  private RowTree(Styles styles, TraceInfo info, Set<String> toggled) {
    this.styles = styles;
    this.info = info;
    this.toggled = toggled;
    locations = styles.definitions().locations();
  }

  /**
   * The lines from top to bottom.
   *
   * @param sorted whether the order of the locations matters more than their groups
   * @param toggled the keys of folded groups and of opened call stacks
   */
  static List<Line> lines(
      List<Integer> shown, boolean sorted, Styles styles, TraceInfo info, Set<String> toggled) {
    RowTree tree = new RowTree(styles, info, toggled);
    if (sorted) {
      shown.forEach(location -> tree.addRow(location, styles.locationName(location), 0));
    } else {
      tree.addNodes(shown);
    }
    return tree.lines;
  }

  /** The keys of the groups that a location may lie in. */
  static List<String> groupKeys(Location location) {
    return List.of(nodeKey(location), processKey(location));
  }

  /** The key of a location's call stack. */
  static String stackKey(int location) {
    return "stack " + location;
  }

  private static String nodeKey(Location location) {
    return "node " + location.node();
  }

  private static String processKey(Location location) {
    return "process " + location.rank() + " " + location.process();
  }

  private void addNodes(List<Integer> shown) {
    Map<String, List<Integer>> nodes = grouped(shown, RowTree::nodeKey);
    if (nodes.size() == 1) {
      addProcesses(shown, 0);
      return;
    }
    nodes.forEach((key, members) -> {
      String node = locations.get(members.get(0)).node();
      if (addGroup(key, node.isEmpty() ? "unknown node" : Printable.of(node), members, 0)) {
        addProcesses(members, 1);
      }
    });
  }

  private void addProcesses(List<Integer> shown, int indent) {
    grouped(shown, RowTree::processKey)
        .forEach((key, members) -> {
          int first = members.get(0);
          if (members.size() == 1) {
            addRow(first, styles.locationName(first), indent);
          } else if (addGroup(key, styles.processName(first), members, indent)) {
            for (int member : members) {
              addRow(member, Printable.of(locations.get(member).name()), indent + 1);
            }
          }
        });
  }

  /** Returns whether the group is open. */
  private boolean addGroup(String key, String label, List<Integer> members, int indent) {
    boolean open = !toggled.contains(key);
    Line.Kind kind = open ? Line.Kind.OPEN_GROUP : Line.Kind.FOLDED_GROUP;
    lines.add(new Line(kind, key, label, indent, members, Trace.INNERMOST));
    return open;
  }

  private void addRow(int location, String label, int indent) {
    String key = stackKey(location);
    int depth = info.perLocation().get(location).maxDepth();
    boolean open = toggled.contains(key);
    Line.Kind kind =
        depth == 0 ? Line.Kind.PLAIN_ROW : open ? Line.Kind.OPEN_ROW : Line.Kind.FOLDED_ROW;
    lines.add(new Line(kind, key, label, indent, List.of(location), Trace.INNERMOST));
    for (int level = 1; open && level <= depth; level++) {
      lines.add(
          new Line(Line.Kind.LEVEL, key, "depth " + level, indent + 1, List.of(location), level));
    }
  }

  private Map<String, List<Integer>> grouped(List<Integer> some, Function<Location, String> key) {
    return some.stream()
        .collect(
            Collectors.groupingBy(
                location -> key.apply(locations.get(location)),
                LinkedHashMap::new,
                Collectors.toList()));
  }
}
