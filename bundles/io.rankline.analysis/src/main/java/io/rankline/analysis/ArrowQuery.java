package io.rankline.analysis;

import io.rankline.store.MessagePair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Finds the messages of a range. Where they are too many, it cuts the range into slices and the
 * pairs of locations into bands, and lets one real message stand for each slice of each band.
 */
final class ArrowQuery {
  /** With fewer, bundles would not show when the messages flow. */
  private static final int LEAST_SLICES = 4;

  /** A pair with its number of messages in the range. */
  private record Flow(MessagePair pair, long messages) {}

  private final Source source;
  private final Selection selection;
  private final BitSet selected = new BitSet();
  private final List<Arrows.Arrow> arrows = new ArrayList<>();

  ArrowQuery(Source source, Selection selection) {
    this.source = source;
    this.selection = selection;
    selection.locations().forEach(selected::set);
  }

  Arrows run(int limit) {
    List<Flow> flows = new ArrayList<>();
    source.forEachPair(
        (sender, receiver) -> selected.get(sender) || selected.get(receiver),
        pair -> {
          long count = pair.sums(window(pair, 0, 1)).messages();
          if (count > 0) {
            flows.add(new Flow(pair, count));
          }
        });
    long messages = flows.stream().mapToLong(Flow::messages).sum();
    if (messages <= limit) {
      for (Flow flow : flows) {
        flow.pair.scan(
            window(flow.pair, 0, 1),
            stored -> arrows.add(new Arrows.Arrow(source.message(flow.pair, stored), 1)));
      }
    } else {
      int slices = Math.min(limit, Math.max(LEAST_SLICES, limit / flows.size()));
      Bands bands = new Bands(slices);
      Source.folded(flows, limit / slices).forEach(bands::add);
    }
    return new Arrows(arrows, messages);
  }

  /**
   * The messages that begin in one slice of the range, or with a fraction in the rest of it. The
   * first has those from before the range too.
   */
  private MessagePair.Window window(MessagePair pair, double slice, int slices) {
    int next = (int) slice + 1;
    return source.window(
        source.instant(pair, selection.fromNanos()),
        slice == 0
            ? MessagePair.Instant.ALWAYS
            : source.instant(pair, selection.border(slice, slices)),
        source.instant(pair, selection.border(next, slices)));
  }

  /** Merges neighbouring pairs. In each slice, the busiest pair of a band gives the arrow. */
  private final class Bands {
    private final long[] counts;
    private final long[] busiestCounts;
    private final @Nullable MessagePair[] busiest;
    private final SplittableRandom staggers = new SplittableRandom(1);

    Bands(int slices) {
      counts = new long[slices];
      busiestCounts = new long[slices];
      busiest = new MessagePair[slices];
    }

    void add(List<Flow> band) {
      source.checkCancelled();
      for (Flow flow : band) {
        long left = flow.messages;
        for (int slice = 0; left > 0; slice++) {
          long count =
              slice == counts.length - 1
                  ? left
                  : flow.pair.sums(window(flow.pair, slice, counts.length)).messages();
          left -= count;
          counts[slice] += count;
          if (count > busiestCounts[slice]) {
            busiestCounts[slice] = count;
            busiest[slice] = flow.pair;
          }
        }
      }
      endBand();
    }

    private boolean addFirst(MessagePair pair, double slice, long count) {
      int before = arrows.size();
      pair.scan(
          window(pair, slice, counts.length),
          first -> !arrows.add(new Arrows.Arrow(source.message(pair, first), count)));
      return arrows.size() > before;
    }

    private void endBand() {
      for (int slice = 0; slice < counts.length; slice++) {
        MessagePair pair = busiest[slice];
        long count = counts[slice];
        // Arrows that all stood at the start of their slices would line up, and look like bursts.
        if (pair != null && !addFirst(pair, slice + staggers.nextDouble(0.99), count)) {
          addFirst(pair, slice, count);
        }
      }
      Arrays.fill(counts, 0);
      Arrays.fill(busiestCounts, 0);
      Arrays.fill(busiest, null);
    }
  }
}
