package io.rankline.tmf.ui.common;

import io.rankline.analysis.Selection;
import java.util.ArrayDeque;
import java.util.Deque;

/** The zooms that can be undone: all but the small steps of a wheel, a key or a drag. */
public final class Jumps {
  private static final int REMEMBERED = 100;

  private final Deque<Selection> earlier = new ArrayDeque<>();
  private final ViewState state;

  Jumps(ViewState state) {
    this.state = state;
  }

  /** Zooms so that {@link #back} returns here. */
  public void to(long fromNanos, long toNanos) {
    Selection before = state.visible();
    state.zoom(fromNanos, toNanos);
    if (!before.equals(state.visible())) {
      earlier.push(before);
    }
    if (earlier.size() > REMEMBERED) {
      earlier.removeLast();
    }
  }

  /** Shows the whole run. */
  public void toAll() {
    to(state.everything().fromNanos(), state.everything().toNanos());
  }

  /** Whether there is a jump to undo. */
  public boolean canGoBack() {
    return !earlier.isEmpty();
  }

  /** Undoes the last jump, if there is one. */
  public void back() {
    if (canGoBack()) {
      Selection range = earlier.pop();
      state.zoom(range.fromNanos(), range.toNanos());
    }
  }
}
