package io.rankline.analysis;

import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.Location;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the collectives that lie whole in a cut on all their ranks. Readers take the n-th
 * collective on a communicator for the same on each rank, so a cut must drop the others everywhere.
 */
final class CutCollectives {
  private static final int BEGIN = EventKind.COLLECTIVE_BEGIN.ordinal();
  private static final int END = EventKind.COLLECTIVE_END.ordinal();
  private static final int WHOLE = EventKind.COLLECTIVE.ordinal();
  private static final int REQUEST = 5;
  private static final int MOST_OPEN = 1 << 16;

  /** The collectives of a row on a communicator that begin before the cut, and that lie in it. */
  private static final class Count {
    long before;
    long inside;
  }

  /** The numbers of the first collective to keep on a communicator, and of the first after it. */
  private record Range(long from, long to) {}

  private record Begun(int position, long communicator) {}

  /** Takes a collective that ends in the cut, by the positions of its records; -1 if before it. */
  private interface Visitor {
    void collective(int communicator, int begin, int end);
  }

  private final Cut cut;
  private final Converter converter;
  private final List<Map<Integer, Count>> counts = new ArrayList<>();
  private final Map<Integer, Range> ranges = new HashMap<>();

  /**
   * Counts the collectives of each row, which takes a pass over all records up to the cut's end.
   */
  CutCollectives(Cut cut, Converter converter) throws IOException {
    this.cut = cut;
    this.converter = converter;
    for (int row = 0; row < cut.size(); row++) {
      counts.add(new HashMap<>());
    }
    converter.inParallel(cut.size(), this::count);
    Map<Integer, List<Integer>> users = new HashMap<>();
    for (int row = 0; row < cut.size(); row++) {
      for (int communicator : counts.get(row).keySet()) {
        users.computeIfAbsent(communicator, _ -> new ArrayList<>()).add(row);
      }
    }
    users.forEach(this::align);
  }

  static boolean isCollective(int type) {
    return type == BEGIN || type == END || type == WHOLE;
  }

  private Count countOf(int row, int communicator) {
    return counts.get(row).computeIfAbsent(communicator, _ -> new Count());
  }

  private void count(int row) {
    cut.forEachOther(
        row,
        Long.MIN_VALUE,
        cut.from(row),
        converter,
        (record, _) -> {
          if (isCollective(record.type()) && communicator(record.fields()) >= 0) {
            countOf(row, (int) communicator(record.fields())).before++;
          }
        });
    scan(
        row,
        (communicator, begin, _) -> {
          Count count = countOf(row, communicator);
          count.before += begin < 0 ? 1 : 0;
          count.inside += begin < 0 ? 0 : 1;
        });
  }

  /** Where threads of one rank share a communicator, their numbers say nothing. */
  private void align(int communicator, List<Integer> rows) {
    List<Location> locations = cut.definitions().locations();
    Set<Integer> ranks = new HashSet<>();
    if (communicator < 0 || !rows.stream().allMatch(row -> ranks.add(locations.get(row).rank()))) {
      return;
    }
    List<Integer> members = cut.definitions().communicators().get(communicator).members();
    boolean awaitsOne =
        members.stream()
            .anyMatch(row ->
                row >= 0
                    && !cut.track(row).isEmpty()
                    && !ranks.contains(locations.get(row).rank()));
    long from = 0;
    long to = awaitsOne ? 0 : Long.MAX_VALUE;
    for (int row : rows) {
      Count count = countOf(row, communicator);
      from = Math.max(from, count.before);
      to = Math.min(to, count.before + count.inside);
    }
    if (!members.isEmpty()) {
      ranges.put(communicator, new Range(from, to));
    }
  }

  private static long communicator(long[] fields) {
    return fields.length > 1 ? fields[1] : EventSink.UNKNOWN;
  }

  private void scan(int row, Visitor visitor) {
    Long2ObjectLinkedOpenHashMap<Begun> open = new Long2ObjectLinkedOpenHashMap<>();
    cut.forEachOther(
        row,
        cut.from(row),
        cut.to(row),
        converter,
        (record, position) -> {
          long[] fields = record.fields();
          long request = fields.length > REQUEST ? fields[REQUEST] : EventSink.UNKNOWN;
          if (record.type() == WHOLE) {
            visitor.collective((int) communicator(fields), position, position);
          } else if (record.type() == BEGIN) {
            open.put(request, new Begun(position, communicator(fields)));
            if (open.size() > MOST_OPEN) {
              open.removeFirst();
            }
          } else if (record.type() == END) {
            Begun begun = open.remove(request);
            long named =
                Math.max(
                    communicator(fields), begun == null ? EventSink.UNKNOWN : begun.communicator);
            visitor.collective((int) named, begun == null ? -1 : begun.position, position);
          }
        });
  }

  /** Marks the positions of the records to keep on a row, as {@link Cut#forEachOther} counts. */
  void markKept(int row, BitSet kept) {
    Map<Integer, Long> seen = new HashMap<>();
    scan(
        row,
        (communicator, begin, end) -> {
          if (begin >= 0) {
            long number =
                countOf(row, communicator).before + seen.merge(communicator, 1L, Long::sum) - 1;
            Range range = ranges.get(communicator);
            if (range == null || (number >= range.from && number < range.to)) {
              kept.set(begin);
              kept.set(end);
            }
          }
        });
  }
}
