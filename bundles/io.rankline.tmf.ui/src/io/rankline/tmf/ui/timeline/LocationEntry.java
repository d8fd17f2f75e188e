package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.Trace;
import io.rankline.model.Location;
import io.rankline.render.Printable;
import io.rankline.tmf.core.RanklineTrace;
import java.util.List;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.ITimeEvent;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.TimeGraphEntry;
import org.jspecify.annotations.Nullable;

/** The row of one location. It holds spans only while it is on the screen. */
@SuppressWarnings("unchecked") // TimeGraphEntry implements a generic method without its parameter.
final class LocationEntry extends TimeGraphEntry {
  private final RanklineTrace trace;
  private final int index;
  private List<ITimeEvent> spans = List.of();

  LocationEntry(RanklineTrace trace, int index) {
    super(
        Printable.of(trace.queries().definitions().locations().get(index).label()),
        trace.timeBase().start(),
        trace.timeBase().end());
    this.trace = trace;
    this.index = index;
  }

  RanklineTrace trace() {
    return trace;
  }

  int index() {
    return index;
  }

  /** A location that holds nothing but counter values would be an empty row. */
  boolean isShown() {
    Trace queries = trace.queries();
    return queries.definitions().locations().get(index).kind() != Location.Kind.METRIC
        || queries.info().perLocation().get(index).maxDepth() > 0;
  }

  /** The latest spans. Each fetch gives a new list. */
  List<ITimeEvent> spans() {
    return spans;
  }

  /** Takes fetched spans, or with no sampling lets go of them. For the UI thread. */
  void show(List<ITimeEvent> fetched, @Nullable Sampling sampling) {
    spans = fetched;
    setZoomedEventList(fetched);
    setSampling(sampling);
  }
}
