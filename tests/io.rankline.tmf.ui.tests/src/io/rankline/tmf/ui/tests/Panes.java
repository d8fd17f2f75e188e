package io.rankline.tmf.ui.tests;

import static io.rankline.tmf.ui.tests.Workbench.settle;
import static io.rankline.tmf.ui.tests.Workbench.widgets;

import io.rankline.render.Box;
import io.rankline.render.Csv;
import io.rankline.render.charts.Chart.Spot;
import io.rankline.tmf.ui.charts.ChartPane;
import io.rankline.tmf.ui.common.ActiveTraceView;
import io.rankline.tmf.ui.common.QueryView;
import io.rankline.tmf.ui.common.Sheet;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.eclipse.jface.action.ActionContributionItem;
import org.eclipse.jface.action.ToolBarManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;

/** Works the charts, tables and menus of the views beside the timeline. */
final class Panes {
  private Panes() {}

  static String caption(String viewId) {
    return widgets(viewId, CLabel.class).get(0).getText();
  }

  /** The charts in sight, from the left. */
  static List<ChartPane<?>> charts(String viewId) {
    return widgets(viewId, Canvas.class).stream()
        .filter(canvas -> canvas.getData() instanceof ChartPane)
        .<ChartPane<?>>map(canvas -> (ChartPane<?>) canvas.getData())
        .toList();
  }

  /** The parts of a chart, line by line, as a pointer that goes over it finds them. */
  static List<Spot<?>> spots(ChartPane<?> pane) {
    Point size = pane.control().getSize();
    List<Spot<?>> spots = new ArrayList<>();
    for (int y = 0; y < size.y; y += 4) {
      for (int x = 0; x < size.x; x += 2) {
        pane.at(x, y).ifPresent(spots::add);
      }
    }
    return spots.stream().distinct().toList();
  }

  /** The part whose tooltip begins so. */
  static Spot<?> spot(ChartPane<?> pane, String tip) {
    return spots(pane).stream()
        .filter(spot -> spot.tip().startsWith(tip))
        .findFirst()
        .orElseThrow();
  }

  /** Drags from one part to another, or clicks if they are the same. */
  static void drag(ChartPane<?> pane, Spot<?> from, Spot<?> to) {
    send(pane, SWT.MouseDown, from.box());
    send(pane, SWT.MouseMove, to.box());
    send(pane, SWT.MouseUp, to.box());
    settle();
  }

  private static void send(ChartPane<?> pane, int type, Box box) {
    Event event = new Event();
    event.x = box.x() + box.width() / 2;
    event.y = box.y() + box.height() / 2;
    event.button = 1;
    pane.control().notifyListeners(type, event);
  }

  /** Presses the button of a view's toolbar whose text begins so. A menu may drop down. */
  static void press(ActiveTraceView view, String text) {
    ToolBarManager toolbar =
        (ToolBarManager) view.getViewSite().getActionBars().getToolBarManager();
    Arrays.stream(toolbar.getControl().getItems())
        .filter(item ->
            item.getData() instanceof ActionContributionItem entry
                && entry.getAction().getText().startsWith(text))
        .findFirst()
        .orElseThrow()
        .notifyListeners(SWT.Selection, new Event());
  }

  /** Picks an option from the menu under a toolbar's button. */
  static void choose(ActiveTraceView view, String button, String option) {
    List<Menu> opened = new ArrayList<>();
    Listener watcher =
        event -> {
          if (event.widget instanceof Menu menu) {
            opened.add(menu);
          }
        };
    Display.getCurrent().addFilter(SWT.Show, watcher);
    press(view, button);
    Workbench.await("the menu", () -> !opened.isEmpty());
    Display.getCurrent().removeFilter(SWT.Show, watcher);
    opened.get(0).setVisible(false);
    pick(opened.get(0), option);
  }

  /** Picks an entry of a menu. */
  static void pick(Menu menu, String text) {
    menu.notifyListeners(SWT.Show, new Event());
    MenuItem item =
        Arrays.stream(menu.getItems())
            .filter(any -> any.getText().equals(text))
            .findFirst()
            .orElseThrow();
    item.setSelection(true);
    item.notifyListeners(SWT.Selection, new Event());
    settle();
  }

  /** What a view exports as CSV, with the headings. */
  static List<String> csv(ActiveTraceView view) throws IOException {
    Sheet sheet = ((QueryView<?, ?>) view).sheet().get();
    StringWriter out = new StringWriter();
    Csv.write(sheet.columns(), sheet.rows(), out);
    return out.toString().lines().toList();
  }
}
