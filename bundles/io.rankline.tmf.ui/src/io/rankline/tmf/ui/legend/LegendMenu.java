package io.rankline.tmf.ui.legend;

import io.rankline.analysis.settings.LegendEdits;
import io.rankline.analysis.settings.LegendEntry;
import io.rankline.analysis.settings.LegendKey;
import io.rankline.render.Printable;
import io.rankline.tmf.ui.common.Actions;
import io.rankline.tmf.ui.common.Colors;
import io.rankline.tmf.ui.common.Dialogs;
import java.util.List;
import java.util.function.UnaryOperator;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.widgets.ColorDialog;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Table;

/** The edits of the selected lines: by the context menu, by clicks and by keys. */
final class LegendMenu {
  private final LegendTable table;

  private LegendMenu(LegendTable table) {
    this.table = table;
  }

  static void attach(LegendTable table, List<IAction> history) {
    LegendMenu edits = new LegendMenu(table);
    Table control = table.control();
    MenuManager menu = new MenuManager();
    menu.setRemoveAllWhenShown(true);
    menu.addMenuListener(_ -> {
      edits.fill(menu);
      history.forEach(menu::add);
    });
    control.setMenu(menu.createContextMenu(control));
    control.addListener(
        SWT.MouseUp,
        click -> {
          if (click.button == 1 && table.isOverSwatch(click)) {
            edits.recolor();
          }
        });
    control.addListener(
        SWT.MouseDoubleClick,
        click -> {
          if (click.button == 1 && table.isOverName(click)) {
            edits.rename();
          }
        });
    control.addListener(SWT.KeyDown, edits::pressed);
  }

  private void fill(MenuManager menu) {
    List<LegendKey> keys = LegendTable.keys(table.selected());
    List<LegendKey> all = LegendTable.keys(table.all());
    if (!keys.isEmpty()) {
      menu.add(Actions.of("Rename...", this::rename));
      menu.add(Actions.of("Colour...", this::recolor));
      add(menu, "Hide", edits -> edits.hide(keys, true));
      add(menu, "Show", edits -> edits.hide(keys, false));
      add(menu, "Hide All Others", edits -> edits.hide(all, true).hide(keys, false));
      add(menu, "Reset", edits -> edits.reset(keys));
      menu.add(new Separator());
    }
    add(menu, "Show All", edits -> edits.hide(all, false));
    add(menu, "Reset All", edits -> edits.reset(all));
    menu.add(new Separator());
  }

  private void add(MenuManager menu, String text, UnaryOperator<LegendEdits> change) {
    menu.add(Actions.of(text, () -> table.change(change)));
  }

  private void pressed(Event key) {
    List<LegendKey> keys = LegendTable.keys(table.selected());
    if (key.keyCode == SWT.F2) {
      rename();
    } else if (key.keyCode == SWT.SPACE && !keys.isEmpty()) {
      key.doit = false;
      table.change(edits -> edits.hide(keys, !edits.of(keys.get(0)).hidden()));
    }
  }

  private void rename() {
    List<LegendEntry> chosen = table.selected();
    if (!chosen.isEmpty()) {
      LegendEntry entry = chosen.get(0);
      String recorded = Printable.of(entry.recordedName());
      InputDialog dialog =
          new InputDialog(
              Dialogs.shell(),
              "Rename",
              "The name to show. Leave it empty for the recorded one.",
              table.styles().name(entry),
              null);
      if (dialog.open() == Window.OK) {
        String name = dialog.getValue().equals(recorded) ? "" : dialog.getValue();
        table.change(edits -> edits.rename(entry.key(), name));
      }
    }
  }

  private void recolor() {
    List<LegendEntry> chosen = table.selected();
    if (!chosen.isEmpty()) {
      ColorDialog dialog = new ColorDialog(Dialogs.shell());
      dialog.setText("Colour");
      dialog.setRGB(Colors.of(table.styles().color(chosen.get(0))).getRGB());
      RGB color = dialog.open();
      if (color != null) {
        table.change(edits -> edits.recolor(LegendTable.keys(chosen), Colors.rgb(color)));
      }
    }
  }
}
