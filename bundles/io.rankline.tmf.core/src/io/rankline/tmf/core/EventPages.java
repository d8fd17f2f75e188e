package io.rankline.tmf.core;

import io.rankline.analysis.Event;
import io.rankline.analysis.Trace;
import io.rankline.model.Definitions;
import io.rankline.remote.LinkLostException;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.eclipse.tracecompass.tmf.core.event.TmfEventType;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;

/** Hands out single events from pages, which grow while a reader keeps going forward. */
final class EventPages {
  private static final int SMALLEST_PAGE = 1024;
  private static final int LARGEST_PAGE = 32 * 1024;

  private final RanklineTrace trace;
  private final Trace queries;
  private final TimeBase timeBase;
  private final List<TmfEventType> types;
  private List<Event> page = List.of();
  private long firstIndex;

  EventPages(RanklineTrace trace, Trace queries, TimeBase timeBase) {
    this.trace = trace;
    this.queries = queries;
    this.timeBase = timeBase;
    types =
        queries.definitions().eventTypes().stream()
            .map(type -> new TmfEventType(type.name(), null))
            .toList();
  }

  /** The index of the first event at or after one of Trace Compass's times. */
  long before(long tmfNanos) {
    try {
      return queries.eventsBefore(timeBase.toQuery(tmfNanos));
    } catch (CancellationException | LinkLostException closed) {
      return queries.info().events();
    }
  }

  RanklineEvent get(long index) {
    long end = firstIndex + page.size();
    if (index < firstIndex || index >= end) {
      int size = index == end ? Math.min(2 * page.size(), LARGEST_PAGE) : 0;
      page = queries.events(index, Math.max(size, SMALLEST_PAGE));
      firstIndex = index;
    }
    Event event = page.get((int) (index - firstIndex));
    Definitions definitions = queries.definitions();
    return new RanklineEvent(
        trace,
        TmfTimestamp.fromNanos(timeBase.toTmf(event.nanos())),
        types.get(event.type()),
        event,
        definitions);
  }
}
