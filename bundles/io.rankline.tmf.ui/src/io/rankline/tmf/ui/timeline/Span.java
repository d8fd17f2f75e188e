package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.Shares;
import io.rankline.analysis.TimelineRow;
import io.rankline.analysis.Trace;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import io.rankline.render.ShareBar;
import io.rankline.render.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.ITimeEvent;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.NullTimeEvent;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.TimeEvent;

/** A stretch of a row: one region without a break, or a pixel or two of shorter calls. */
final class Span extends TimeEvent {
  /** The bit that Trace Compass's search sets on what does not match. Its constant has moved. */
  private static final int DIMMED = 1;

  private final Region region;
  private final long shares;
  private final boolean exact;

  private Span(
      LocationEntry entry, long start, long nanos, Region region, long shares, boolean exact) {
    super(entry, start, nanos);
    this.region = region;
    this.shares = shares;
    this.exact = exact;
  }

  /** The spans of a row, with a null event wherever no region is open. */
  static List<ITimeEvent> of(LocationEntry entry, TimelineRow row) {
    List<Region> regions = entry.trace().queries().definitions().regions();
    List<ITimeEvent> spans = new ArrayList<>(row.size());
    for (int i = 0; i < row.size(); i++) {
      long start = entry.trace().timeBase().toTmf(row.startNanos(i));
      long nanos = row.endNanos(i) - row.startNanos(i);
      spans.add(
          row.region(i) == Trace.NO_REGION
              ? new NullTimeEvent(entry, start, nanos)
              : new Span(
                  entry, start, nanos, regions.get(row.region(i)), row.shares(i), row.isExact(i)));
    }
    return spans;
  }

  /** The region with the most time. */
  Region region() {
    return region;
  }

  double share(RegionKind kind) {
    return Shares.of(shares, kind);
  }

  boolean isExact() {
    return exact;
  }

  /** Whether the span is painted in its region's own colour. */
  boolean isLed() {
    return share(region.kind()) >= ShareBar.FILLED;
  }

  boolean isDimmed() {
    return isPropertyActive(DIMMED);
  }

  long end() {
    return getTime() + getDuration();
  }

  /** What the tooltip says, beside the region's name and the times. */
  Map<String, String> details() {
    Map<String, String> details = new LinkedHashMap<>();
    if (!exact) {
      for (RegionKind kind : RegionKind.values()) {
        if (share(kind) > 0) {
          details.put(kind.label(), Units.percent(share(kind)));
        }
      }
      return details;
    }
    details.put("Kind", region.kind().label());
    if (!region.group().equals(region.kind().label())) {
      details.put("Group", region.group());
    }
    if (region.source() != null) {
      details.put("Defined in", region.source().toString());
    }
    return details;
  }
}
