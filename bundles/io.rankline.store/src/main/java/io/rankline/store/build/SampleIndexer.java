package io.rankline.store.build;

import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.store.layout.Account;
import io.rankline.store.layout.Appender;
import io.rankline.store.layout.Blocks;
import io.rankline.store.layout.LocationEntry;
import io.rankline.store.layout.Slots;
import io.rankline.store.samples.CallPaths;
import io.rankline.store.samples.PathWalker;
import java.util.Map;

/**
 * Indexes the locations of a sampled trace. Its {@link Blocks} hold the samples alone, with their
 * contexts as details, and with the tag of an enter where the call path changes. The frames that
 * end and begin there go into the sums and the headers, and a cursor finds them again by the paths.
 */
final class SampleIndexer implements EventSink.Drain {
  /** A sample stands for several enters and leaves, so a block holds fewer. */
  private static final int SAMPLES = 32;

  /** A sample's time, code and context. */
  private static final int WORDS = 3;

  /** The bits that a {@link Blocks#WAIT} adds to a time step. */
  private static final int WAIT_BITS = 29;

  private final Definitions definitions;
  private final CallPaths paths;
  private final PathWalker walker;
  private final BlockWriter block;
  private final WorkingSet accounts;
  private final WildTimes wildTimes;

  private final int[] starts = new int[SAMPLES];
  private final long[] eventsByType = new long[EventKind.SAMPLE.ordinal() + 1];

  private Problems problems = new Problems();
  private int location;
  private long now;
  private long samples;
  private int path;
  private Frame top = new Frame();

  SampleIndexer(Definitions definitions, CallPaths paths, Appender out, Appender summaries) {
    this.definitions = definitions;
    this.paths = paths;
    wildTimes = new WildTimes(definitions);
    Limits.checkRegions(definitions.regions().size());
    Limits.checkDepth(paths.deepest());
    Slots slots = new Slots();
    definitions.regions().forEach(slots::add);

    block = new BlockWriter(slots, out, summaries, Blocks.EVENTS);
    block.fit(slots.count());
    accounts = block.accounts();
    walker = new PathWalker(paths);
  }

  void begin(int index, Problems damage) {
    location = index;
    problems = damage;
    samples = 0;
  }

  @Override
  public long[] drain(long[] words, int size) {
    ProblemKind mended = samples == 0 ? wildTimes.mendFirst(words, size) : null;
    if (mended != null) {
      problems.add(mended, definitions.locations().get(location)::label);
    }
    for (int at = 0; at < size; ) {
      int inBlock = (int) samples & SAMPLES - 1;
      if (inBlock == 0) {
        nextBlock(words[at]);
      }
      int count = Math.min((size - at) / WORDS, SAMPLES - inBlock);
      take(words, at, count, size);
      block.addDetails(words, starts, count);
      samples += count;
      at += WORDS * count;
    }
    return words;
  }

  private void nextBlock(long firstTicks) {
    if (samples == 0) {
      now = firstTicks;
      block.beginLocation(now);
    } else {
      block.end(Blocks.END, now);
    }
    block.begin(now, top);
  }

  private void take(long[] words, int from, int count, int size) {
    int stepBits = Blocks.stepBits(block.slotBits());
    int[] heads = block.heads();
    for (int i = 0, at = from; i < count; i++, at += WORDS) {
      starts[i] = at;
      long step = words[at] - now;
      if (step < 0) {
        problems.add(ProblemKind.TIME_STEPS_BACK, definitions.locations().get(location)::label);
        step = 0;
      } else if (wildTimes.isWild(words, at, size, now)) {
        problems.add(ProblemKind.TIME_LEAPS_AHEAD, definitions.locations().get(location)::label);
        step = 0;
      }
      now += step;
      accounts.use(top.slot()).charge(step);
      if (step >>> stepBits + WAIT_BITS != 0) {
        block.addWait(step);
        step = 0;
      }
      int head = block.size();
      if (step >>> stepBits != 0) {
        heads[head++] = (int) (step >>> stepBits) << 3 | Blocks.WAIT;
      }
      int sampled = paths.path((int) words[at + 2]);
      int tag = sampled == path ? Blocks.TAG_OTHER : Blocks.TAG_ENTER;
      if (sampled != path) {
        moveTo(sampled);
      }
      heads[head] = (int) step << -stepBits | paths.slot(path) << 2 | tag;
      block.moveTo(head + 1, 1);
    }
  }

  private void moveTo(int next) {
    path = next;
    int kept = walker.moveTo(next);
    Account account = accounts.use(top.slot());
    while (top.level() > kept) {
      top = top.below();
      Account below = accounts.use(top.slot());
      account.leave(below, now);
      account = below;
    }
    block.fell(kept);
    while (top.level() < walker.depth()) {
      top = top.above();
      top.hold(walker.slotAt(top.level()), now);
      Account below = account;
      account = accounts.use(top.slot());
      account.enter(below, now);
    }
    block.rose(top.level());
  }

  /** Ends the location. Its last sample has no length. */
  LocationEntry finish(int shard) {
    if (samples == 0) {
      return LocationEntry.EMPTY;
    }
    for (int level = walker.depth() - 1; level >= 0; level--) {
      block.addClose(walker.slotAt(level));
    }
    moveTo(CallPaths.EMPTY);
    block.end(Blocks.LAST, now);
    eventsByType[EventKind.SAMPLE.ordinal()] += samples;
    return block.finishLocation(shard, Map.of());
  }

  /** The events of each type on all finished locations. */
  long[] eventsByType() {
    return eventsByType;
  }
}
