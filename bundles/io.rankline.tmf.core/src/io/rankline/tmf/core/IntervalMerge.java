package io.rankline.tmf.core;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.PriorityQueue;
import java.util.concurrent.CancellationException;
import org.eclipse.tracecompass.internal.provisional.datastore.core.condition.TimeRangeCondition;
import org.eclipse.tracecompass.statesystem.core.interval.ITmfStateInterval;

/**
 * The answer to a 2D query, fetched as it is read: one location at a time, by start, with a caller
 * before its callee. In any other order the stock Flame Graph takes quadratic time.
 */
@SuppressWarnings("restriction") // See IndexBackend.
final class IntervalMerge implements Iterator<ITmfStateInterval> {
  private static final int BATCH = 512;

  private final IndexBackend backend;
  private final Iterator<List<Integer>> groups;
  private final TimeRangeCondition times;
  private final long last;

  /** For each quark of the current group, its intervals that are fetched and not yet read. */
  private final PriorityQueue<Deque<ITmfStateInterval>> queues =
      new PriorityQueue<>(
          Comparator.comparing(
              Deque::getFirst,
              Comparator.comparingLong(ITmfStateInterval::getStartTime)
                  .thenComparingInt(ITmfStateInterval::getAttribute)));

  IntervalMerge(IndexBackend backend, Iterator<List<Integer>> groups, TimeRangeCondition times) {
    this.backend = backend;
    this.groups = groups;
    this.times = times;
    last = Math.min(times.max(), backend.getEndTime());
  }

  @Override
  public boolean hasNext() {
    while (queues.isEmpty() && groups.hasNext()) {
      groups.next().forEach(quark -> fetch(quark, times.min()));
    }
    return !queues.isEmpty();
  }

  @Override
  public ITmfStateInterval next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    Deque<ITmfStateInterval> queue = queues.remove();
    ITmfStateInterval interval = queue.removeFirst();
    if (queue.isEmpty()) {
      fetch(interval.getAttribute(), interval.getEndTime() + 1);
    } else {
      queues.add(queue);
    }
    return interval;
  }

  private void fetch(int quark, long notBefore) {
    TimeRangeCondition rest = notBefore > last ? null : times.subCondition(notBefore, last);
    if (rest == null) {
      return;
    }
    long from = rest.min();
    // Sampled times lie far apart, and the intervals between them are not wanted.
    int limit = rest.test(from + 1) ? BATCH : 1;
    Deque<ITmfStateInterval> queue = new ArrayDeque<>();
    try {
      for (ITmfStateInterval interval : backend.intervals(quark, from, last, limit)) {
        if (rest.intersects(interval.getStartTime(), interval.getEndTime())) {
          queue.add(interval);
        }
      }
    } catch (CancellationException closed) {
      // The stock history tree, too, ends its answer when the trace is closed.
      return;
    }
    queues.add(queue);
  }
}
