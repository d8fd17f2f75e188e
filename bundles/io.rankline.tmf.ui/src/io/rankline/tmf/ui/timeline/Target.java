package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.Arrows;
import io.rankline.analysis.KindShares;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.model.RegionKind;
import io.rankline.render.Layer;
import io.rankline.render.Rows;
import io.rankline.render.TimeAxis;
import io.rankline.render.Units;
import io.rankline.render.WaitPainter;
import io.rankline.tmf.ui.common.Item;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What lies under the pointer.
 *
 * @param notes what else the tooltip must say, such as that an arrow stands for a bundle
 */
record Target(Optional<Item> item, List<String> notes) {
  static final Target NOTHING = new Target(Optional.empty(), List.of());

  private static final double ARROW_REACH = 3;

  /** Looks at the overlays, then at the arrows, and then asks for the call. */
  static Target at(Trace queries, Frame frame, int x, int y) {
    Optional<Rows.Band> row = frame.plot().rows().at(y);
    if (!frame.plot().box().contains(x, y)) {
      return NOTHING;
    }
    for (Layer layer : frame.overlays()) {
      Optional<Item> item =
          layer instanceof Overlay.Pickable pickable ? pickable.at(x, y) : Optional.empty();
      if (item.isPresent()) {
        return new Target(item, List.of());
      }
    }
    Optional<Arrows.Arrow> arrow = frame.arrows().flatMap(arrows -> arrows.near(x, y, ARROW_REACH));
    if (arrow.isPresent()) {
      long count = arrow.get().count();
      return new Target(
          Optional.of(new Item.OfMessage(arrow.get().message())),
          count == 1
              ? List.of()
              : List.of("It stands for " + Units.count(count) + " messages. Zoom in to see each."));
    }
    return row.map(band -> inRow(queries, frame, band, x)).orElse(NOTHING);
  }

  private static Target inRow(Trace queries, Frame frame, Rows.Band row, int x) {
    TimeAxis axis = frame.plot().axis();
    long nanos = axis.nanos(x + 0.5);
    int depth = frame.scene().depth();
    Optional<Item> item =
        row.locations().stream()
            .flatMap(location ->
                (row.level() != Trace.INNERMOST
                        ? queries.callAt(location, nanos, row.level())
                        : queries
                            .callAt(location, nanos, depth)
                            .or(() -> queries.callAt(location, nanos, Trace.INNERMOST)))
                    .stream())
            .findFirst()
            .map(details -> new Item.OfCall(details.call()));
    Selection pixel = new Selection(axis.nanos(x), axis.nanos(x + 1), row.locations());
    List<String> notes = new ArrayList<>();
    if (row.locations().size() > 1) {
      notes.add(Units.count(row.locations().size()) + " timelines share this row.");
    }
    boolean brief =
        item.map(one -> one.toNanos() - one.fromNanos() < pixel.toNanos() - pixel.fromNanos())
            .orElse(true);
    if (brief || !notes.isEmpty()) {
      KindShares shares = row.lens(queries.cutAtDepth(depth)).kindShares(pixel, 1);
      String words =
          Arrays.stream(RegionKind.values())
              .filter(kind -> shares.share(kind, 0) > 0)
              .map(kind -> kind.label() + " " + Units.percent(shares.share(kind, 0)))
              .collect(Collectors.joining(", "));
      if (!words.isEmpty()) {
        notes.add("This pixel: " + words);
      }
    }
    for (Layer layer : frame.overlays()) {
      if (layer instanceof WaitPainter waits) {
        waits.describe(row.locations().get(0), nanos).ifPresent(notes::add);
      }
    }
    return new Target(item, notes);
  }

  /** The lines of the tooltip, the title first. */
  List<String> tip(Wording wording) {
    List<String> lines = new ArrayList<>();
    item.ifPresent(one -> {
      lines.add(wording.title(one));
      wording.facts(one).forEach((name, value) -> lines.add(name + ": " + value));
    });
    lines.addAll(notes);
    return lines;
  }
}
