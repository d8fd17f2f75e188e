package io.rankline.tmf.ui.common;

import io.rankline.analysis.Selection;

/** The ways to change the visible range that the views share. */
public final class Zoom {
  /** What one click of the wheel or one key changes the length by. */
  public static final double STEP = 1.5;

  private Zoom() {}

  /** Makes the visible range so many times as long. An instant keeps its place. */
  public static void around(ViewState state, long nanos, double factor) {
    Selection visible = state.visible();
    long length = visible.toNanos() - visible.fromNanos();
    long from = nanos - Math.round((nanos - visible.fromNanos()) * factor);
    state.zoom(from, from + (long) Math.ceil(length * factor));
  }

  /** The same around the cursor if it is in sight, and else around the middle. */
  public static void by(ViewState state, double factor) {
    Selection visible = state.visible();
    long cursor = state.cursor().orElse(Long.MIN_VALUE);
    boolean inSight = cursor > visible.fromNanos() && cursor < visible.toNanos();
    around(state, inSight ? cursor : visible.border(1, 2), factor);
  }

  /** Moves the visible range by a part of its length. */
  public static void move(ViewState state, double part) {
    Selection visible = state.visible();
    long nanos =
        (long)
            Math.copySign(
                Math.ceil(Math.abs(part) * (visible.toNanos() - visible.fromNanos())), part);
    state.zoom(visible.fromNanos() + nanos, visible.toNanos() + nanos);
  }
}
