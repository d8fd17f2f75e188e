package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.Selection;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.Theme;
import io.rankline.tmf.ui.common.ViewState;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.eclipse.swt.widgets.Control;

/** What the mouse, the keys and the menu can do to one trace's timeline. For the UI thread. */
final class Navigator {
  private static final int REMEMBERED_ZOOMS = 100;

  private final RowWindow window = new RowWindow();
  private final Deque<Selection> earlier = new ArrayDeque<>();
  private final ViewState state;
  private final Control canvas;
  private final Runnable update;

  Navigator(ViewState state, Control canvas, Runnable update) {
    this.state = state;
    this.canvas = canvas;
    this.update = update;
  }

  ViewState state() {
    return state;
  }

  Styles styles() {
    return state.styles(Theme.of(canvas));
  }

  RowWindow window() {
    return window;
  }

  void changeRows(Consumer<RowWindow> change) {
    change.accept(window);
    update.run();
  }

  void toggle(String key) {
    changeRows(rows -> rows.toggle(key, state, styles()));
  }

  /** Opens a location's call stack, or closes it. */
  void toggleStack(int location) {
    window.reveal(location, state, styles());
    window.enlarge(location, 0);
    toggle(RowTree.stackKey(location));
  }

  /** Zooms so that {@link #back} returns here. */
  void zoomTo(long fromNanos, long toNanos) {
    earlier.push(state.visible());
    if (earlier.size() > REMEMBERED_ZOOMS) {
      earlier.removeLast();
    }
    state.zoom(fromNanos, toNanos);
  }

  /** Lets an item fill most of the width. */
  void zoomTo(Item item) {
    long margin = (item.toNanos() - item.fromNanos()) / 20;
    if (item.toNanos() > item.fromNanos()) {
      zoomTo(item.fromNanos() - margin, item.toNanos() + margin);
    }
  }

  void zoomToAll() {
    zoomTo(state.everything().fromNanos(), state.everything().toNanos());
  }

  boolean canGoBack() {
    return !earlier.isEmpty();
  }

  void back() {
    if (canGoBack()) {
      Selection range = earlier.pop();
      state.zoom(range.fromNanos(), range.toNanos());
    }
  }
}
