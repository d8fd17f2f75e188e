package io.rankline.tmf.ui;

import io.rankline.analysis.Profile;
import io.rankline.model.Region;
import io.rankline.render.Palette;
import io.rankline.render.Units;
import io.rankline.tmf.ui.common.Colors;
import io.rankline.tmf.ui.common.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.eclipse.jface.layout.TableColumnLayout;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;

/** A profile as a table that sorts by any column, with a bar for each region. */
final class ProfileTable {
  /** One region, with its share of the exclusive time. */
  record Line(String name, Region region, Profile.Row row, double share) {}

  /** A column. Its order is the one that a first click gives. */
  private record Column(
      String title, int weight, int align, Function<Line, String> text, Comparator<Line> order) {}

  private static final Column BAR = new Column("", 12, SWT.LEFT, line -> "", largest(Line::share));
  private static final Column EXCLUSIVE = time("Exclusive", Profile.Row::exclusiveSeconds);
  private static final List<Column> COLUMNS =
      List.of(
          new Column(
              "Region",
              52,
              SWT.LEFT,
              Line::name,
              Comparator.comparing(Line::name, String.CASE_INSENSITIVE_ORDER)),
          BAR,
          new Column(
              "Share", 12, SWT.RIGHT, line -> Units.percent(line.share()), largest(Line::share)),
          EXCLUSIVE,
          time("Inclusive", Profile.Row::inclusiveSeconds),
          new Column(
              "Calls",
              17,
              SWT.RIGHT,
              line -> Texts.ifRecorded(line.row().calls(), Units::count),
              largest(line -> (double) line.row().calls().orElse(0))));

  private final Composite area;
  private final Table table;
  private final List<Line> lines = new ArrayList<>();
  private Column sortedBy = EXCLUSIVE;
  private boolean reversed;
  private double largestShare;

  ProfileTable(Composite parent) {
    area = new Composite(parent, SWT.NONE);
    TableColumnLayout layout = new TableColumnLayout();
    area.setLayout(layout);
    table = new Table(area, SWT.VIRTUAL | SWT.FULL_SELECTION);
    table.setHeaderVisible(true);
    for (Column column : COLUMNS) {
      TableColumn widget = new TableColumn(table, column.align());
      widget.setText(column.title());
      widget.addListener(SWT.Selection, event -> sortBy(column));
      layout.setColumnData(widget, new ColumnWeightData(column.weight(), 40));
    }
    table.addListener(SWT.SetData, this::fill);
    table.addListener(SWT.PaintItem, this::paintBar);
  }

  private static Column time(String title, ToDoubleFunction<Profile.Row> seconds) {
    return new Column(
        title,
        19,
        SWT.RIGHT,
        line -> Units.seconds(seconds.applyAsDouble(line.row())),
        largest(line -> seconds.applyAsDouble(line.row())));
  }

  private static Comparator<Line> largest(ToDoubleFunction<Line> value) {
    return Comparator.comparingDouble(value).reversed();
  }

  Control control() {
    return area;
  }

  void show(List<Line> shown) {
    lines.clear();
    lines.addAll(shown);
    largestShare = lines.stream().mapToDouble(Line::share).max().orElse(0);
    refill();
  }

  private void sortBy(Column column) {
    reversed = column.equals(sortedBy) && !reversed;
    sortedBy = column;
    refill();
  }

  private void refill() {
    lines.sort(reversed ? sortedBy.order().reversed() : sortedBy.order());
    table.setItemCount(lines.size());
    table.deselectAll();
    table.clearAll();
    table.setSortColumn(table.getColumn(COLUMNS.indexOf(sortedBy)));
    table.setSortDirection(reversed == (sortedBy.align() == SWT.RIGHT) ? SWT.UP : SWT.DOWN);
  }

  private void fill(Event event) {
    // GTK also asks for the items that it is removing.
    if (event.index >= 0 && event.index < lines.size()) {
      Line line = lines.get(event.index);
      event.item.setData(line);
      ((TableItem) event.item)
          .setText(
              COLUMNS.stream().map(column -> column.text().apply(line)).toArray(String[]::new));
    }
  }

  private void paintBar(Event event) {
    if (event.index == COLUMNS.indexOf(BAR)
        && event.item.getData() instanceof Line line
        && line.share() > 0) {
      Rectangle cell = ((TableItem) event.item).getBounds(event.index);
      int width = (int) Math.ceil((cell.width - 4) * line.share() / largestShare);
      event.gc.setBackground(Colors.of(Palette.of(line.region())));
      event.gc.fillRectangle(event.x, event.y + 4, width, event.height - 8);
    }
  }
}
