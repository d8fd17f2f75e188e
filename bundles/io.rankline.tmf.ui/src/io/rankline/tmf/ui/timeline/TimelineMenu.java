package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.Profile;
import io.rankline.analysis.Subject;
import io.rankline.render.Surface;
import io.rankline.render.TimeAxis;
import io.rankline.tmf.ui.common.Actions;
import io.rankline.tmf.ui.common.Asker;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.common.RowOrder;
import io.rankline.tmf.ui.common.Screen;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.findings.FindingsView;
import java.util.List;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;

/** The timeline's context menu: what can be done with the picked item, the rows and the range. */
final class TimelineMenu {
  private static final int WIDEST_NAME = 220;
  private static final int BOOKMARK_REACH = 4;

  private final TimelineCanvas canvas;
  private final Finder finder;
  private final MenuManager menu = new MenuManager();
  private final Asker sorter;

  TimelineMenu(TimelineCanvas canvas, Finder finder) {
    this.canvas = canvas;
    this.finder = finder;
    sorter = new Asker(canvas);
    menu.createContextMenu(canvas);
    // It is not set as the canvas's menu, so it would live as long as the window.
    canvas.addListener(SWT.Dispose, _ -> menu.dispose());
  }

  /** A name from a trace, safe and short enough for a menu. */
  static String quoted(String name) {
    return "“" + Texts.inLabel(Screen.LETTERING.fit(name, Surface.TEXT, WIDEST_NAME)) + "”";
  }

  boolean isBusy() {
    return sorter.isBusy();
  }

  void open(Navigator to, Frame frame, Point at) {
    ViewState state = to.state();
    menu.removeAll();
    state.item().ifPresent(item -> add("Zoom to This\tEnter", () -> to.zoomTo(item)));
    state
        .selected()
        .ifPresent(range ->
            add(
                "Zoom to the Selected Range",
                () -> to.jumps().to(range.fromNanos(), range.toNanos())));
    if (to.jumps().canGoBack()) {
      add("Undo the Zoom\tBackspace", to.jumps()::back);
    }
    add("Show the Whole Run\tHome", to.jumps()::toAll);
    menu.add(new Separator());
    if (state.item().orElse(null) instanceof Item.OfCall call) {
      add("Why Is This Call Waiting?\tW", () -> FindingsView.explainWaiting(call.placed()));
      addRegion(to, call.placed().call().region());
    }
    menu.add(new Separator());
    int location = state.item().map(Item::location).orElse(Mouse.locationNear(frame, at.y));
    String verb = to.window().isToggled(RowTree.stackKey(location)) ? "Close" : "Open";
    add(
        verb + " the Call Stack of " + quoted(to.styles().locationName(location)) + "\tS",
        () -> to.toggleStack(location));
    if (!state.order().isEmpty()) {
      add("Restore the Order of the Rows", () -> state.setOrder(List.of()));
    }
    menu.add(new Separator());
    TimeAxis axis = frame.plot().axis();
    canvas
        .bookmarks()
        .fill(
            menu,
            state,
            state
                .visible()
                .between(axis.nanos(at.x - BOOKMARK_REACH), axis.nanos(at.x + BOOKMARK_REACH)));
    menu.update(true);
    menu.getMenu().setLocation(canvas.toDisplay(at));
    menu.getMenu().setVisible(true);
  }

  private void addRegion(Navigator to, int region) {
    ViewState state = to.state();
    String name = quoted(to.styles().regionName(region));
    add("Next Call of " + name + "\tN", () -> finder.step(true, false));
    add("Previous Call\tP", () -> finder.step(false, false));
    add(
        "Sort the Rows by Time in " + name,
        () -> RowOrder.sort(sorter, state, Subject.region(region), Profile.Row::inclusiveSeconds));
    add("Hide " + name, () -> state.hideRegion(region));
  }

  private void add(String text, Runnable run) {
    menu.add(Actions.of(text, run));
  }
}
