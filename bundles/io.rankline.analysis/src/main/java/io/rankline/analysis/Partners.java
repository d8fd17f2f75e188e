package io.rankline.analysis;

import io.rankline.model.EventSink;
import io.rankline.model.Location;
import io.rankline.model.RecordStream;
import io.rankline.store.MessagePair;
import io.rankline.store.Track;
import io.rankline.store.layout.Appender;
import io.rankline.store.layout.Decoder;
import io.rankline.store.layout.MappedFile;
import io.rankline.store.layout.Varints;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the other end of each send and receive. The index files messages by pair of locations, so
 * this first sorts them by location and time, into files. Reading them back then takes no heap.
 */
final class Partners {
  /** Sorting is about so many times as fast as writing, by events. */
  static final int SPEED = 4;

  private static final int EVENTS_AT_ONCE = 1 << 16;
  private static final int PAIRS_AT_ONCE = 1 << 17;
  private static final int BATCHES = 8;

  // The numbers of a half. Its head is the other location and whether it sends, plus one.
  private static final int HEAD = 0;
  private static final int TICKS = 1;
  private static final int FLIGHT = 2;
  private static final int CHANNEL = 3;
  private static final int SERIAL = 4;
  private static final int WIDTH = 5;
  private static final long TAKEN = 0;

  private final Source source;
  private final Cut cut;
  private final Converter converter;
  private final int[] endpoints;
  private final MappedFile[] files;
  private final long[] offsets;

  Partners(Source source, Cut cut, Path folder, Converter converter) throws IOException {
    this.source = source;
    this.cut = cut;
    this.converter = converter;
    endpoints = source.definitions().locations().stream().mapToInt(Location::endpoint).toArray();
    files = new MappedFile[cut.size()];
    offsets = new long[cut.size()];
    IntArrayList borders = batches();
    converter.inParallel(
        borders.size() - 1,
        batch ->
            sort(borders.getInt(batch), borders.getInt(batch + 1), folder.resolve("" + batch)));
  }

  /** Divides the rows so that the pairs of each part fit the heap. */
  private IntArrayList batches() {
    int[] pairs = new int[endpoints.length];
    source.forEachPair(
        (sender, receiver) -> {
          pairs[sender]++;
          pairs[receiver]++;
          return false;
        },
        _ -> {});
    int mostRows = 1 + cut.size() / (BATCHES * Cores.available());
    IntArrayList borders = IntArrayList.of(0);
    for (int row = 0, sum = 0; row < cut.size(); row++) {
      sum += pairs[cut.location(row)];
      if (sum >= PAIRS_AT_ONCE || row + 1 - borders.topInt() >= mostRows || row + 1 == cut.size()) {
        borders.add(row + 1);
        sum = 0;
      }
    }
    return borders;
  }

  private void sort(int fromRow, int toRow, Path file) throws IOException {
    IntPredicate inBatch = location -> cut.row(location) >= fromRow && cut.row(location) < toRow;
    Map<Integer, List<MessagePair>> pairs = new HashMap<>();
    source.forEachPair(
        (sender, receiver) -> inBatch.test(sender) || inBatch.test(receiver),
        pair ->
            IntStream.of(pair.sender(), pair.receiver())
                .filter(inBatch)
                .distinct()
                .forEach(end -> pairs.computeIfAbsent(end, _ -> new ArrayList<>()).add(pair)));
    try (Appender out = new Appender(file)) {
      Sorter sorter = new Sorter(out);
      for (int row = fromRow; row < toRow; row++) {
        offsets[row] = out.offset();
        sorter.sort(row, pairs.getOrDefault(cut.location(row), List.of()));
      }
      Arrays.fill(files, fromRow, toRow, out.finishAndMap());
    }
  }

  /** Halves with one key are taken in the order in which they were matched. */
  private static long channel(long communicator, long tag) {
    return (tag + 1 & 0xffffffffL) << 20 ^ Math.max(communicator, EventSink.UNKNOWN) + 1;
  }

  /** Sorts the halves of one location after another, a stretch of time at once. */
  private final class Sorter {
    private final Appender out;
    private final LongArrayList halves = new LongArrayList();
    private final long[] half = new long[WIDTH];
    private long previous;

    Sorter(Appender out) {
      this.out = out;
    }

    void sort(int row, List<MessagePair> pairs) {
      Track track = cut.track(row);
      long end = Math.min(cut.to(row), track.origin() + track.entry().length() + 1);
      previous = 0;
      for (long from = Math.max(cut.from(row), track.origin()); from < end; ) {
        long to = pairs.isEmpty() ? end : stretchEnd(track, from, end);
        for (MessagePair pair : pairs) {
          if (pair.sender() == cut.location(row)) {
            collect(pair, true, from, to);
          }
          if (pair.receiver() == cut.location(row)) {
            collect(pair, false, from, to);
          }
        }
        write();
        converter.advance((track.eventsBefore(to) - track.eventsBefore(from)) / SPEED);
        from = to;
      }
      out.put(TAKEN);
    }

    private long stretchEnd(Track track, long from, long end) {
      long before = track.eventsBefore(from);
      long low = from + 1;
      long high = end;
      if (track.eventsBefore(end) - before <= EVENTS_AT_ONCE) {
        return end;
      }
      while (low < high) {
        long middle = low + (high - low) / 2;
        long events = track.eventsBefore(middle) - before;
        if (events > EVENTS_AT_ONCE) {
          high = middle;
        } else if (events < EVENTS_AT_ONCE / 2) {
          low = middle + 1;
        } else {
          return middle;
        }
      }
      return low;
    }

    private void collect(MessagePair pair, boolean sends, long from, long to) {
      long never = Long.MIN_VALUE;
      MessagePair.Window window =
          new MessagePair.Window(
              MessagePair.Instant.ALWAYS,
              sends ? new MessagePair.Instant(from, never) : new MessagePair.Instant(never, from),
              sends ? new MessagePair.Instant(to, never) : new MessagePair.Instant(never, to),
              Set.of());
      long head = 2L * (sends ? pair.receiver() : pair.sender()) + (sends ? 1 : 0) + 1;
      pair.scan(
          window,
          message -> {
            long own = sends ? message.sendTicks() : message.receiveTicks();
            halves.add(head);
            halves.add(own);
            halves.add(
                Varints.zigzag((sends ? message.receiveTicks() : message.sendTicks()) - own));
            halves.add(channel(message.communicator(), message.tag()));
            halves.add(message.serial());
            return true;
          });
    }

    private void write() {
      long[] all = halves.elements();
      int[] order = new int[halves.size() / WIDTH];
      Arrays.setAll(order, i -> i * WIDTH);
      IntArrays.mergeSort(order, (a, b) -> Long.compare(all[a + TICKS], all[b + TICKS]));
      for (int at : order) {
        System.arraycopy(all, at, half, 0, WIDTH);
        half[TICKS] -= previous;
        previous = all[at + TICKS];
        out.put(half, WIDTH);
      }
      halves.clear();
    }
  }

  Finder of(int row) {
    return new Finder(row);
  }

  /** Follows the sends and receives of one location in the cut. */
  final class Finder {
    private final int location;
    private final Decoder in;

    /** The halves of one instant. */
    private long[] halves = new long[WIDTH];

    private int first;
    private int size;
    private long ticks = Long.MIN_VALUE;
    private long nextHead;
    private long nextTicks;
    private boolean outside;

    private Finder(int row) {
      location = cut.location(row);
      in = new Decoder(files[row], offsets[row]);
      readHead();
    }

    private void readHead() {
      in.seek(in.offset()); // into the next window of a large file
      nextHead = in.next();
      nextTicks += nextHead == TAKEN ? 0 : in.next();
    }

    /** The other end of the location's next send or receive; null if the cut has none. */
    RecordStream.@Nullable Partner find(long time, boolean sends, long[] fields) {
      if (time != ticks) {
        load(time);
      }
      outside = false;
      long channel = channel(fields[1], fields[2]);
      for (int at = first; at < size; at += WIDTH) {
        long head = halves[at + HEAD] - 1;
        if (head >= 0
            && head % 2 == (sends ? 1 : 0)
            && halves[at + CHANNEL] == channel
            && endpoints[(int) (head / 2)] == fields[0]) {
          return take(at, (int) (head / 2), sends);
        }
      }
      return null;
    }

    private void load(long time) {
      ticks = time;
      first = 0;
      size = 0;
      while (nextHead != TAKEN && nextTicks <= time) {
        halves = LongArrays.grow(halves, size + WIDTH);
        halves[size + HEAD] = nextHead;
        for (int number = FLIGHT; number < WIDTH; number++) {
          halves[size + number] = in.next();
        }
        size += nextTicks == time ? WIDTH : 0;
        readHead();
      }
    }

    private RecordStream.@Nullable Partner take(int at, int other, boolean sends) {
      halves[at + HEAD] = TAKEN;
      while (first < size && halves[first + HEAD] == TAKEN) {
        first += WIDTH;
      }
      int row = cut.row(other);
      long time = ticks + Varints.unzigzag(halves[at + FLIGHT]);
      outside = row < 0 || time < cut.from(row) || time >= cut.to(row);
      long message = halves[at + SERIAL] * endpoints.length + (sends ? other : location);
      return outside ? null : new RecordStream.Partner(row, cut.written(row, time), message);
    }

    /** Whether the last one has another end, but outside the cut. */
    boolean isOutside() {
      return outside;
    }
  }
}
