package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.Trace;
import io.rankline.render.Layer;
import io.rankline.render.PathPainter;
import io.rankline.render.Plot;
import io.rankline.render.WaitPainter;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.common.Styles;
import java.util.List;
import java.util.Optional;

/**
 * Something that is drawn over the calls and messages, and that the user can switch off. To add
 * one, list it in {@link #ALL}.
 *
 * @param name of its switch
 * @param needsWaits whether it is left out until the background has measured the waits
 * @param maker makes its queries off the UI thread, after the calls and messages are on the screen
 */
record Overlay(String name, boolean shownAtFirst, boolean needsWaits, Maker maker) {
  static final Overlay WAITING =
      new Overlay("Waiting", true, true, (trace, plot, _) -> new WaitPainter(trace, plot));
  static final Overlay CRITICAL_PATH =
      new Overlay("Critical Path", false, true, (trace, plot, _) -> new PathPainter(trace, plot));

  /** From the lowest to the highest. */
  static final List<Overlay> ALL =
      List.of(
          WAITING,
          new Overlay("Events and Collectives", true, false, MarkLayer::new),
          CRITICAL_PATH);

  /** Makes the layer for one picture. */
  interface Maker {
    Layer make(Trace trace, Plot plot, Styles styles);
  }

  /** A layer whose parts can be pointed at. */
  interface Pickable extends Layer {
    Optional<Item> at(int x, int y);
  }
}
