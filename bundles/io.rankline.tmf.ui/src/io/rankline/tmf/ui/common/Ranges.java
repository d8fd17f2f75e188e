package io.rankline.tmf.ui.common;

import io.rankline.analysis.Selection;
import io.rankline.analysis.settings.Session.Range;
import io.rankline.tmf.core.TimeBase;
import java.util.Optional;
import org.eclipse.tracecompass.tmf.core.signal.TmfSelectionRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.tracecompass.tmf.core.signal.TmfWindowRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.timestamp.ITmfTimestamp;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceContext;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;

/**
 * The visible and the selected range of one trace, in step with Trace Compass's. They are kept here
 * too, since Trace Compass cuts its own off at the recorded ends, which an edited clock may pass.
 */
final class Ranges {
  private final ITmfTrace host;
  private final TimeBase timeBase;
  private Range visible;
  private Optional<Range> selected = Optional.empty();
  private TmfTraceContext seen;

  /** The host is the trace itself, or the experiment that holds it. */
  Ranges(ITmfTrace host, TimeBase timeBase) {
    this.host = host;
    this.timeBase = timeBase;
    seen = context();
    visible = fromTmf(seen.getWindowRange());
  }

  Range visible() {
    return visible;
  }

  Optional<Range> selected() {
    return selected;
  }

  void zoom(Range range) {
    visible = range;
    TmfTimeRange window = new TmfTimeRange(toTmf(range.fromNanos()), toTmf(range.toNanos()));
    TmfSignalManager.dispatchSignal(new TmfWindowRangeUpdatedSignal(this, window, host));
    seen = context();
  }

  void select(Optional<Range> range) {
    // Trace Compass always has a cursor, so without a selection it stays where that began.
    long start = range.or(() -> selected).orElse(visible).fromNanos();
    long end = range.map(Range::toNanos).orElse(start);
    selected = range;
    TmfSignalManager.dispatchSignal(
        new TmfSelectionRangeUpdatedSignal(this, toTmf(start), toTmf(end), host));
    seen = context();
  }

  /** Takes over what a stock view has changed, and says whether there was anything. */
  boolean followWindow() {
    TmfTimeRange window = context().getWindowRange();
    if (window.equals(seen.getWindowRange())) {
      return false;
    }
    seen = seen.builder().setWindowRange(window).build();
    visible = fromTmf(window);
    return true;
  }

  /** The same for the selection. */
  boolean followSelection() {
    TmfTimeRange selection = context().getSelectionRange();
    if (selection.equals(seen.getSelectionRange())) {
      return false;
    }
    seen = seen.builder().setSelection(selection).build();
    Range range = fromTmf(selection);
    boolean instant = selection.getStartTime().equals(selection.getEndTime());
    selected = Optional.of(instant ? new Range(range.fromNanos(), range.fromNanos()) : range);
    return true;
  }

  private TmfTraceContext context() {
    return TmfTraceManager.getInstance().getTraceContext(host);
  }

  private Range fromTmf(TmfTimeRange range) {
    Selection within =
        timeBase.between(range.getStartTime().toNanos(), range.getEndTime().toNanos());
    return new Range(within.fromNanos(), within.toNanos());
  }

  private ITmfTimestamp toTmf(long nanos) {
    return TmfTimestamp.fromNanos(
        Math.max(timeBase.start(), Math.min(timeBase.toTmf(nanos), timeBase.end())));
  }
}
