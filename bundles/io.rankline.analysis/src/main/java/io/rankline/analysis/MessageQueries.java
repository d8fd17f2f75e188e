package io.rankline.analysis;

import io.rankline.model.EventSink;
import io.rankline.store.MessagePair;
import io.rankline.store.layout.Manifest;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The queries on the messages of a {@link MessageScope}. */
final class MessageQueries {
  private static final Comparator<Message> EARLIEST_FIRST =
      Comparator.comparingLong(MessageQueries::begin)
          .thenComparingInt(Message::sender)
          .thenComparingInt(Message::receiver)
          .thenComparingLong(Message::receiveNanos);

  private final Source source;
  private final MessageScope scope;
  private final BitSet senders = new BitSet();
  private final BitSet receivers = new BitSet();
  private final long[] fromTicks;
  private final long[] toTicks;

  MessageQueries(Source source, MessageScope scope) {
    this.source = source;
    this.scope = scope;
    scope.senders().locations().forEach(senders::set);
    scope.receivers().forEach(receivers::set);
    fromTicks = new long[source.definitions().locations().size()];
    toTicks = new long[fromTicks.length];
    Arrays.setAll(fromTicks, location -> source.time(location).ticks(scope.senders().fromNanos()));
    Arrays.setAll(toTicks, location -> source.time(location).ticks(scope.senders().toNanos()));
  }

  Traffic total() {
    Sum total = new Sum();
    inShares(sender -> sender, Sum::new, this::add).forEach(total::add);
    return total.traffic();
  }

  MessageMatrix matrix(int cellsPerSide) {
    List<Integer> all = IntStream.range(0, fromTicks.length).boxed().toList();
    int[] rowOf = new int[all.size()];
    int[] columnOf = new int[all.size()];
    List<MessageMatrix.Ranks> rows =
        axis(scope.eitherEnd() ? all : scope.senders().locations(), cellsPerSide, rowOf);
    List<MessageMatrix.Ranks> columns =
        axis(scope.eitherEnd() ? all : scope.receivers(), cellsPerSide, columnOf);
    List<MessageMatrix.Cell> cells = new ArrayList<>();
    Sum total = new Sum();
    for (Long2ObjectOpenHashMap<Sum> part :
        this.<Long2ObjectOpenHashMap<Sum>>inShares(
            sender -> rowOf[sender],
            Long2ObjectOpenHashMap::new,
            (sums, pair) -> {
              long cell = (long) rowOf[pair.sender()] << 32 | columnOf[pair.receiver()];
              add(sums.computeIfAbsent(cell, _ -> new Sum()), pair);
            })) {
      part.forEach((cell, sum) -> {
        if (sum.messages > 0) {
          cells.add(new MessageMatrix.Cell((int) (cell >>> 32), (int) cell, sum.traffic()));
          total.add(sum);
        }
      });
    }
    cells.sort(
        Comparator.comparingInt(MessageMatrix.Cell::row)
            .thenComparingInt(MessageMatrix.Cell::column));
    return new MessageMatrix(rows, columns, cells, total.traffic());
  }

  /** Every line but the last has the same number of ranks, so that none stands out by its size. */
  private List<MessageMatrix.Ranks> axis(List<Integer> locations, int mostLines, int[] lineOf) {
    List<Map.Entry<Integer, List<Integer>>> ranks =
        List.copyOf(source.byRank(locations).entrySet());
    int perLine = (ranks.size() - 1) / mostLines + 1;
    List<MessageMatrix.Ranks> lines = new ArrayList<>();
    for (int first = 0; first < ranks.size(); first += perLine) {
      int end = Math.min(ranks.size(), first + perLine);
      List<Integer> members =
          ranks.subList(first, end).stream().flatMap(rank -> rank.getValue().stream()).toList();
      members.forEach(location -> lineOf[location] = lines.size());
      lines.add(
          new MessageMatrix.Ranks(ranks.get(first).getKey(), ranks.get(end - 1).getKey(), members));
    }
    return lines;
  }

  MessageSizes sizes() {
    // A size of n bits is counted at n, and the unknown one, which is -1, last.
    long[] counts = new long[Long.SIZE + 1];
    for (long[] part :
        inShares(
            sender -> sender,
            () -> new long[counts.length],
            (long[] bins, MessagePair pair) ->
                pair.scan(
                    window(pair),
                    message ->
                        ++bins[Long.SIZE - Long.numberOfLeadingZeros(message.bytes())] > 0))) {
      Arrays.setAll(counts, bits -> counts[bits] + part[bits]);
    }
    int[] used = IntStream.range(0, Long.SIZE).filter(bits -> counts[bits] > 0).toArray();
    List<Bin> bins = new ArrayList<>();
    for (int bits = used.length == 0 ? Long.SIZE : used[0];
        bits < Long.SIZE && bits <= used[used.length - 1];
        bits++) {
      bins.add(new Bin(1L << bits >>> 1, 1L << bits, counts[bits]));
    }
    return new MessageSizes(bins, counts[Long.SIZE]);
  }

  List<Long> tags(int limit) {
    return inShares(
            sender -> sender,
            () -> new TreeSet<Long>(),
            (lowest, pair) -> {
              long[] previous = {Long.MIN_VALUE};
              pair.scan(
                  window(pair),
                  message -> {
                    if (message.tag() != previous[0]
                        && lowest.add(message.tag())
                        && lowest.size() > limit) {
                      lowest.pollLast();
                    }
                    previous[0] = message.tag();
                    return true;
                  });
            })
        .stream()
        .flatMap(Set::stream)
        .distinct()
        .sorted()
        .limit(limit)
        .toList();
  }

  List<Message> first(int limit) {
    return inShares(
            sender -> sender,
            () -> new PriorityQueue<>(EARLIEST_FIRST.reversed()),
            (PriorityQueue<Message> kept, MessagePair pair) -> keepFirst(kept, pair, limit))
        .stream()
        .flatMap(Collection::stream)
        .sorted(EARLIEST_FIRST)
        .limit(limit)
        .toList();
  }

  private void keepFirst(PriorityQueue<Message> kept, MessagePair pair, int limit) {
    MessagePair.Window window = window(pair);
    if (kept.size() == limit) {
      window =
          source.window(
              MessagePair.Instant.ALWAYS,
              window.from(),
              source.instant(pair, begin(kept.element()) + 1));
    }
    pair.scan(
        window,
        stored -> {
          Message message = source.message(pair, stored);
          if (kept.size() < limit || EARLIEST_FIRST.compare(message, kept.element()) < 0) {
            kept.add(message);
            if (kept.size() > limit) {
              kept.remove();
            }
          }
          return true;
        });
  }

  private static long begin(Message message) {
    return Math.min(message.sendNanos(), message.receiveNanos());
  }

  /** Hands each chosen pair to one core. Senders with the same key go to the same one. */
  private <T> List<T> inShares(
      IntUnaryOperator key, Supplier<T> begin, BiConsumer<T, MessagePair> add) {
    return Cores.inShares(
        fromTicks.length,
        (share, shares) -> {
          T result = begin.get();
          source.forEachPair(
              (sender, receiver) ->
                  chooses(sender, receiver) && key.applyAsInt(sender) % shares == share,
              pair -> add.accept(result, pair));
          return result;
        });
  }

  private boolean chooses(int sender, int receiver) {
    return scope.eitherEnd()
        ? senders.get(sender) || receivers.get(receiver)
        : senders.get(sender) && receivers.get(receiver);
  }

  private MessagePair.Window window(MessagePair pair) {
    return source.window(
        MessagePair.Instant.ALWAYS,
        new MessagePair.Instant(fromTicks[pair.sender()], fromTicks[pair.receiver()]),
        new MessagePair.Instant(toTicks[pair.sender()], toTicks[pair.receiver()]));
  }

  private void add(Sum sum, MessagePair pair) {
    Manifest manifest = source.index().manifest();
    long unsized = manifest.unsizedMessages();
    // The tree's sums know nothing of clocks, nor of which messages lack a size.
    if ((unsized == 0 || unsized == manifest.messages())
        && source.clocks().of(pair.sender()).equals(Clock.RECORDED)
        && source.clocks().of(pair.receiver()).equals(Clock.RECORDED)) {
      MessagePair.Sums sums = pair.sums(window(pair));
      sum.add(
          sums.messages(),
          sums.bytes(),
          unsized > 0 && sums.messages() > 0,
          sums.transferTicks() / (double) source.definitions().ticksPerSecond());
      return;
    }
    TimeBase sender = source.time(pair.sender());
    TimeBase receiver = source.time(pair.receiver());
    pair.scan(
        window(pair),
        message -> {
          double nanos =
              receiver.exactNanos(message.receiveTicks()) - sender.exactNanos(message.sendTicks());
          sum.add(1, message.bytes(), message.bytes() == EventSink.UNKNOWN, nanos * 1e-9);
          return true;
        });
  }

  private static final class Sum {
    private long messages;
    private long bytes;
    private boolean unsized;
    private double seconds;

    void add(long moreMessages, long moreBytes, boolean lackSize, double moreSeconds) {
      messages += moreMessages;
      bytes += moreBytes;
      unsized |= lackSize;
      seconds += moreSeconds;
    }

    void add(Sum other) {
      add(other.messages, other.bytes, other.unsized, other.seconds);
    }

    Traffic traffic() {
      return new Traffic(
          messages, unsized ? OptionalLong.empty() : OptionalLong.of(bytes), seconds);
    }
  }
}
