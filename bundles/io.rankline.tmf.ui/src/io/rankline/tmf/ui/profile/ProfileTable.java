package io.rankline.tmf.ui.profile;

import io.rankline.analysis.Balance;
import io.rankline.render.Surface;
import io.rankline.render.Units;
import io.rankline.tmf.ui.common.Screen;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.Widgets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.eclipse.jface.layout.TableColumnLayout;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;

/** A profile as a table that sorts by any column, with a bar behind each name. */
final class ProfileTable {
  private static final int NAME = 0;
  private static final int LEAST_NAME = 140;

  private final Composite area;
  private final Table table;
  private List<Column> columns = List.of();
  private List<Line> lines = List.of();

  /** The title of the column, which outlasts a change of the columns. */
  private String sortedBy = Column.EXCLUSIVE.title();

  private boolean reversed;

  /** The index of the selected line's region, group, rank or location, or -1. */
  private int selected = -1;

  ProfileTable(Composite parent, Consumer<Line> picked, Consumer<Line> opened) {
    area = new Composite(parent, SWT.NONE);
    table = new Table(area, SWT.VIRTUAL | SWT.FULL_SELECTION);
    table.setHeaderVisible(true);
    table.setFont(Screen.font(Surface.TEXT));
    table.addListener(SWT.SetData, this::fill);
    table.addListener(SWT.PaintItem, this::paintBar);
    table.addListener(SWT.MouseMove, this::explain);
    table.addListener(SWT.Selection, _ -> selection().ifPresent(picked));
    table.addListener(SWT.DefaultSelection, _ -> selection().ifPresent(opened));
  }

  Composite area() {
    return area;
  }

  Table table() {
    return table;
  }

  Optional<Line> selection() {
    int index = table.getSelectionIndex();
    return index < 0 ? Optional.empty() : Optional.of(lines.get(index));
  }

  /** Shows lines, and selects the one with an index. */
  void show(List<Column> nextColumns, List<Line> nextLines, int index) {
    boolean others = !outline(nextColumns).equals(outline(columns));
    columns = nextColumns;
    if (others) {
      lines = List.of();
      table.removeAll();
      makeColumns();
    }
    for (int i = 0; i < columns.size(); i++) {
      table.getColumn(i).setToolTipText(columns.get(i).tip());
    }
    boolean moved = index != selected || others;
    selected = index;
    refill(nextLines);
    if (moved && table.getSelectionIndex() >= 0) {
      table.showSelection();
    }
  }

  /** Puts the most time first, once the next lines are shown. */
  void orderBy(Column column) {
    sortedBy = column.title();
    reversed = false;
  }

  private static List<String> titles(List<Column> columns) {
    return columns.stream().map(Column::title).toList();
  }

  private static List<String> outline(List<Column> columns) {
    return columns.stream().map(column -> column.title() + column.widest()).toList();
  }

  private void makeColumns() {
    table.setSortColumn(null);
    Arrays.stream(table.getColumns()).forEach(TableColumn::dispose);

    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      TableColumn widget = new TableColumn(table, i == NAME ? SWT.LEFT : SWT.RIGHT);
      widget.setText(column.title());
      widget.addListener(SWT.Selection, _ -> sortBy(column.title()));
    }
  }

  private void markSorted(int sorted) {
    table.setSortColumn(table.getColumn(sorted));
    TableColumnLayout layout = new TableColumnLayout();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      layout.setColumnData(
          table.getColumn(i),
          i == NAME
              ? new ColumnWeightData(1, LEAST_NAME)
              : Widths.of(column.title(), column.widest(), i == sorted));
    }
    area.setLayout(layout);
    area.layout();
  }

  private void sortBy(String title) {
    reversed = title.equals(sortedBy) && !reversed;
    sortedBy = title;
    refill(lines);
    table.setTopIndex(0);
  }

  private void refill(List<Line> unsorted) {
    if (!titles(columns).contains(sortedBy)) {
      orderBy(Column.EXCLUSIVE);
    }
    int sorted = titles(columns).indexOf(sortedBy);
    Comparator<Line> order = columns.get(sorted).order();
    List<Line> next = unsorted.stream().sorted(reversed ? order.reversed() : order).toList();
    if (!next.equals(lines)) {
      lines = next;
      Widgets.setLineCount(table, lines.size());
      table.clearAll();
    }
    if (table.getSortColumn() != table.getColumn(sorted)) {
      markSorted(sorted);
    }
    table.setSortDirection(reversed == (sorted == NAME) ? SWT.UP : SWT.DOWN);
    int wanted =
        IntStream.range(0, lines.size())
            .filter(at -> lines.get(at).time().index() == selected)
            .findFirst()
            .orElse(-1);
    if (!lines.isEmpty() && (wanted < 0 || wanted != table.getSelectionIndex())) {
      // This also sets the cursor. Without one, GTK selects the first line when it gets the focus.
      int top = table.getTopIndex();
      table.setSelection(wanted < 0 ? top : wanted);
      table.setTopIndex(top);
    }
    if (wanted < 0) {
      table.deselectAll();
    }
  }

  private void fill(Event event) {
    // GTK also asks for the items that it is removing.
    if (event.index >= 0 && event.index < lines.size()) {
      Line line = lines.get(event.index);
      event.item.setData(line);
      ((TableItem) event.item)
          .setText(
              columns.stream().map(column -> column.text().apply(line)).toArray(String[]::new));
    }
  }

  private void paintBar(Event event) {
    if (event.index == NAME && event.item.getData() instanceof Line line) {
      line.bar().paint(event, table.getColumn(NAME).getWidth());
    }
  }

  /** The whole name, which its column may cut short, and the ranks at both ends. */
  private void explain(Event event) {
    TableItem item = table.getItem(new Point(event.x, event.y));
    String tip = null;
    if (item != null && item.getData() instanceof Line line) {
      Balance.Spread spread = line.spread();
      tip = Texts.inLabel(line.name());
      if (spread != null) {
        tip += "\nLeast: " + Units.seconds(spread.least()) + " on rank " + spread.leastRank();
        tip += "\nMost: " + Units.seconds(spread.most()) + " on rank " + spread.mostRank();
      }
    }
    table.setToolTipText(tip);
  }
}
