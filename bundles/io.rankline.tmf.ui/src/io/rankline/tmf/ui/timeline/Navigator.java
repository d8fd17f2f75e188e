package io.rankline.tmf.ui.timeline;

import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.common.Jumps;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.Theme;
import io.rankline.tmf.ui.common.ViewState;
import java.util.function.Consumer;
import org.eclipse.swt.widgets.Control;

/** What the mouse, the keys and the menu can do to one trace's timeline. For the UI thread. */
final class Navigator {
  private final RowWindow window = new RowWindow();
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

  Jumps jumps() {
    return state.jumps();
  }

  /** Lets an item fill most of the width. */
  void zoomTo(Item item) {
    long margin = (item.toNanos() - item.fromNanos()) / 20;
    if (item.toNanos() > item.fromNanos()) {
      jumps().to(item.fromNanos() - margin, item.toNanos() + margin);
    }
  }
}
