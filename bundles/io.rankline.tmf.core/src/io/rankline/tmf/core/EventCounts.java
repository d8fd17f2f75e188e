package io.rankline.tmf.core;

import io.rankline.analysis.Trace;
import io.rankline.model.EventType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.tracecompass.tmf.core.statistics.ITmfStatistics;

/** Counts of events, from the index. As everywhere in Trace Compass, ranges include their end. */
final class EventCounts implements ITmfStatistics {
  private final Trace queries;
  private final TimeBase timeBase;

  EventCounts(Trace queries, TimeBase timeBase) {
    this.queries = queries;
    this.timeBase = timeBase;
  }

  /** For each time, the events after the time before it. The first has those at its instant. */
  @Override
  public List<Long> histogramQuery(long[] times) {
    List<Long> counts = new ArrayList<>(times.length);
    long before = times.length == 0 ? 0 : queries.eventsBefore(timeBase.toQuery(times[0]));
    for (long time : times) {
      long upTo = queries.eventsBefore(timeBase.justAfter(time));
      counts.add(upTo - before);
      before = upTo;
    }
    return counts;
  }

  @Override
  public long getEventsTotal() {
    return queries.info().events();
  }

  @Override
  public Map<String, Long> getEventTypesTotal() {
    return byName(queries.info().eventsByType());
  }

  @Override
  public long getEventsInRange(long start, long end) {
    return queries.eventsBefore(timeBase.justAfter(end))
        - queries.eventsBefore(timeBase.toQuery(start));
  }

  @Override
  public Map<String, Long> getEventTypesInRange(long start, long end) {
    return byName(
        queries.eventsByType(
            timeBase.everything().between(timeBase.toQuery(start), timeBase.justAfter(end))));
  }

  /** Has a 0 for each type that occurs elsewhere, or the view would keep its earlier count. */
  private Map<String, Long> byName(List<Long> byType) {
    List<EventType> types = queries.definitions().eventTypes();
    Map<String, Long> counts = new HashMap<>();
    for (int type = 0; type < byType.size(); type++) {
      if (queries.info().eventsByType().get(type) > 0) {
        counts.merge(types.get(type).name(), byType.get(type), Long::sum);
      }
    }
    return counts;
  }

  @Override
  public void dispose() {
    // The trace owns the index.
  }
}
