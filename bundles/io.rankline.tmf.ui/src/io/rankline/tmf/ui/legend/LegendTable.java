package io.rankline.tmf.ui.legend;

import io.rankline.analysis.settings.LegendEdits;
import io.rankline.analysis.settings.LegendEntry;
import io.rankline.analysis.settings.LegendKey;
import io.rankline.model.Definitions;
import io.rankline.render.Printable;
import io.rankline.tmf.ui.common.Colors;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.Widgets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import org.eclipse.jface.layout.TableColumnLayout;
import org.eclipse.jface.viewers.ColumnLayoutData;
import org.eclipse.jface.viewers.ColumnPixelData;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.jspecify.annotations.Nullable;

/** The legend's lines: a box that shows or hides, the colour, and the name. */
final class LegendTable {
  private static final int SWATCH_COLUMN = 1;
  private static final int NAME_COLUMN = 2;
  private static final int SWATCH_WIDTH = 22;

  /** The entries of one section, and those that the search has left. */
  private record Shown(
      ViewState state, Styles styles, List<LegendEntry> all, List<LegendEntry> lines) {}

  private final Table table;
  private @Nullable Shown shown;

  LegendTable(Composite parent) {
    Composite area = new Composite(parent, SWT.NONE);
    TableColumnLayout layout = new TableColumnLayout();
    area.setLayout(layout);
    table = new Table(area, SWT.VIRTUAL | SWT.CHECK | SWT.MULTI | SWT.FULL_SELECTION);
    for (ColumnLayoutData width :
        List.of(
            new ColumnPixelData(28),
            new ColumnPixelData(SWATCH_WIDTH + 4),
            new ColumnWeightData(70, 60),
            new ColumnWeightData(30, 100))) {
      layout.setColumnData(new TableColumn(table, SWT.LEFT), width);
    }
    table.addListener(SWT.SetData, this::fill);
    table.addListener(SWT.PaintItem, this::paintSwatch);
    table.addListener(SWT.Selection, this::clicked);
  }

  Table control() {
    return table;
  }

  void show(ViewState state, Styles styles, List<LegendEntry> all, List<LegendEntry> lines) {
    Shown before = shown;
    shown = new Shown(state, styles, all, lines);
    if (before == null || !before.lines().equals(lines)) {
      table.deselectAll();
      Widgets.setLineCount(table, lines.size());
      table.setTopIndex(0);
    }
    if (!shown.equals(before)) {
      table.clearAll();
    }
  }

  /** The entries of the section, also those that the search leaves out. */
  List<LegendEntry> all() {
    return shown == null ? List.of() : shown.all();
  }

  List<LegendEntry> selected() {
    return Arrays.stream(table.getSelectionIndices()).mapToObj(shown().lines()::get).toList();
  }

  Styles styles() {
    return shown().styles();
  }

  /** Makes one step that can be undone. */
  void change(UnaryOperator<LegendEdits> change) {
    shown().state().editLegend(legend -> legend.change(change));
  }

  boolean isOverSwatch(Event click) {
    TableItem item = table.getItem(new Point(click.x, click.y));
    return item != null && item.getBounds(SWATCH_COLUMN).contains(click.x, click.y);
  }

  boolean isOverName(Event click) {
    TableItem item = table.getItem(new Point(click.x, click.y));
    return item != null && click.x >= item.getBounds(NAME_COLUMN).x;
  }

  static List<LegendKey> keys(List<LegendEntry> entries) {
    return entries.stream().map(LegendEntry::key).toList();
  }

  private Shown shown() {
    return Objects.requireNonNull(shown, "the table has no lines");
  }

  private void clicked(Event event) {
    if (event.item == null || !(event.item.getData() instanceof LegendEntry entry)) {
      return;
    }
    if (event.detail == SWT.CHECK) {
      boolean hidden = !((TableItem) event.item).getChecked();
      List<LegendEntry> chosen = selected().contains(entry) ? selected() : List.of(entry);
      change(edits -> edits.hide(keys(chosen), hidden));
    } else if (entry.key().kind() == LegendKey.Kind.REGION) {
      shown().state().setRegion(OptionalInt.of(entry.index()));
    }
  }

  private void fill(Event event) {
    // GTK also asks for the items that it is removing.
    if (event.index >= 0 && event.index < shown().lines().size()) {
      LegendEntry entry = shown().lines().get(event.index);
      LegendEdits.Edit edit = styles().edits().of(entry.key());
      TableItem item = (TableItem) event.item;
      item.setData(entry);
      item.setChecked(!edit.hidden());
      String note = edit.name().isPresent() ? "was " + entry.recordedName() : family(entry);
      item.setText(new String[] {"", "", styles().name(entry), Printable.of(note)});
    }
  }

  private String family(LegendEntry entry) {
    Definitions definitions = styles().definitions();
    return switch (entry.key().kind()) {
      case REGION -> definitions.regions().get(entry.index()).kind().label();
      case PROCESS -> definitions.locations().get(entry.index()).node();
      default -> "";
    };
  }

  private void paintSwatch(Event event) {
    // An item that GTK has not yet filled again may be another trace's.
    int line = table.indexOf((TableItem) event.item);
    if (event.index == SWATCH_COLUMN && line >= 0 && line < shown().lines().size()) {
      Rectangle swatch = new Rectangle(event.x, event.y + 4, SWATCH_WIDTH - 2, event.height - 9);
      event.gc.setBackground(Colors.of(styles().color(shown().lines().get(line))));
      event.gc.fillRectangle(swatch);
      event.gc.setForeground(Colors.of(styles().theme().faintInk()));
      event.gc.drawRectangle(swatch);
    }
  }
}
