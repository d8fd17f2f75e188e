package io.rankline.tmf.ui.profile;

import io.rankline.analysis.CallTree;
import io.rankline.analysis.CallTree.Node;
import io.rankline.render.Surface;
import io.rankline.render.Units;
import io.rankline.render.charts.FlameChart;
import io.rankline.tmf.ui.common.Screen;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.eclipse.jface.layout.TreeColumnLayout;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeColumn;
import org.eclipse.swt.widgets.TreeItem;
import org.jspecify.annotations.Nullable;

/** A call tree as a table. What is open stays open from one tree to the next. */
final class PathTree {
  private static final List<String> TITLES =
      List.of("Call path", "", "Share", "Inclusive", "Exclusive", "Calls");
  private static final int BAR = 1;
  private static final List<String> WIDEST =
      List.of("", "", Widths.SHARE, Widths.TIME, Widths.TIME, "0,000,000,000");

  /** A path with more of the time than this is open, until the user closes it. */
  private static final double HOT = 0.3;

  private static final int DEEPEST_HOT = 12;

  private final Composite area;
  private final Tree widget;

  /** The paths that the user has opened or closed. */
  private final Map<List<Integer>, Boolean> opened = new HashMap<>();

  private @Nullable CallTree tree;
  private @Nullable Styles styles;
  private List<Integer> selected = List.of();

  private record Row(Node node, List<Integer> path, Bar bar) {}

  PathTree(Composite parent, IntConsumer pickedRegion) {
    area = new Composite(parent, SWT.NONE);
    TreeColumnLayout layout = new TreeColumnLayout();
    area.setLayout(layout);
    widget = new Tree(area, SWT.FULL_SELECTION);
    widget.setHeaderVisible(true);
    widget.setFont(Screen.font(Surface.TEXT));
    for (int i = 0; i < TITLES.size(); i++) {
      TreeColumn column = new TreeColumn(widget, i <= BAR ? SWT.LEFT : SWT.RIGHT);
      column.setText(TITLES.get(i));
      layout.setColumnData(
          column,
          i <= BAR
              ? new ColumnWeightData(i == BAR ? 1 : 5)
              : Widths.of(TITLES.get(i), WIDEST.get(i), false));
    }
    widget.addListener(SWT.Expand, event -> toggled((TreeItem) event.item, true));
    widget.addListener(SWT.Collapse, event -> toggled((TreeItem) event.item, false));
    widget.addListener(SWT.PaintItem, this::paintBar);
    widget.addListener(SWT.MouseMove, this::explain);
    widget.addListener(
        SWT.Selection,
        event -> {
          if (event.item != null && event.item.getData() instanceof Row row) {
            selected = row.path();
            pickedRegion.accept(row.node().region());
          }
        });
  }

  /** The regions from the outermost call to a node. */
  static List<Integer> path(CallTree tree, int node) {
    List<Integer> path = new ArrayList<>();
    for (int at = node; at != CallTree.ROOT; at = tree.nodes().get(at).parent()) {
      path.add(tree.nodes().get(at).region());
    }
    Collections.reverse(path);
    return path;
  }

  Composite area() {
    return area;
  }

  Tree widget() {
    return widget;
  }

  Optional<Node> selection() {
    return Arrays.stream(widget.getSelection())
        .findFirst()
        .map(item -> ((Row) item.getData()).node());
  }

  /** Another trace's regions have other indices. */
  void forget() {
    opened.clear();
    selected = List.of();
  }

  void show(CallTree next, Styles nextStyles) {
    if (next != tree || nextStyles != styles) {
      tree = next;
      styles = nextStyles;
      widget.deselectAll();
      fill(widget.getItems(), () -> new TreeItem(widget, SWT.NONE), CallTree.ROOT);
      if (widget.getSelectionCount() == 0 && widget.getTopItem() != null) {
        // Without a cursor, GTK selects the first line when it gets the focus.
        widget.setSelection(widget.getTopItem());
        widget.deselectAll();
      }
    }
  }

  /** Items are used again, so that the scroll position stays. */
  private void fill(TreeItem[] old, Supplier<TreeItem> fresh, int parent) {
    List<Node> nodes = Objects.requireNonNull(tree).children(parent);
    for (int i = 0; i < nodes.size(); i++) {
      fill(i < old.length ? old[i] : fresh.get(), nodes.get(i));
    }
    Arrays.stream(old).skip(nodes.size()).forEach(TreeItem::dispose);
  }

  private void fill(TreeItem item, Node node) {
    CallTree shown = Objects.requireNonNull(tree);
    Styles names = Objects.requireNonNull(styles);
    double share = Line.part(node.inclusiveSeconds(), shown.seconds());
    List<Integer> path = path(shown, node.index());
    item.setData(new Row(node, path, Bar.of(share, names.regionColor(node.region()))));
    item.setText(
        new String[] {
          names.regionName(node.region()),
          "",
          Units.percent(share),
          Units.seconds(node.inclusiveSeconds()),
          Units.seconds(node.exclusiveSeconds()),
          Texts.ifRecorded(node.calls(), Units::count)
        });
    if (path.equals(selected)) {
      widget.select(item);
    }
    boolean calls = !shown.children(node.index()).isEmpty();
    boolean open = calls && opened.getOrDefault(path, share > HOT && node.depth() < DEEPEST_HOT);
    if (!open || item.getItemCount() == 0) {
      // One empty item gives it the mark that opens it.
      item.setItemCount(calls ? 1 : 0);
    }
    // GTK opens an item only once its parent is open.
    item.setExpanded(open);
    if (open) {
      fillCallees(item, node);
    }
  }

  private void fillCallees(TreeItem item, Node node) {
    fill(item.getItems(), () -> new TreeItem(item, SWT.NONE), node.index());
  }

  private void toggled(TreeItem item, boolean open) {
    Row row = (Row) item.getData();
    opened.put(row.path(), open);
    if (open) {
      fillCallees(item, row.node());
    }
  }

  private void paintBar(Event event) {
    if (event.index == BAR && event.item.getData() instanceof Row row) {
      row.bar().paint(event, widget.getColumn(BAR).getWidth());
    }
  }

  private void explain(Event event) {
    TreeItem item = widget.getItem(new Point(event.x, event.y));
    widget.setToolTipText(
        item != null && item.getData() instanceof Row row && tree != null && styles != null
            ? Texts.inLabel(FlameChart.tip(tree, row.node(), styles))
            : null);
  }
}
