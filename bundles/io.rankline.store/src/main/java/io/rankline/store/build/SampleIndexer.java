package io.rankline.store.build;

import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.store.layout.Appender;
import io.rankline.store.layout.Blocks;
import io.rankline.store.layout.LocationEntry;
import io.rankline.store.layout.Slots;
import io.rankline.store.layout.Tally;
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
  private final long[] accounts;

  /** The {@link Tally#frame} and the start of each level of the path. */
  private final long[] stack;

  private final int[] starts = new int[SAMPLES];
  private final long[] eventsByType = new long[EventKind.SAMPLE.ordinal() + 1];

  private Problems problems = new Problems();
  private int location;
  private long now;
  private long samples;
  private int path;

  SampleIndexer(Definitions definitions, CallPaths paths, Appender out, Appender summaries) {
    this.definitions = definitions;
    this.paths = paths;
    Limits.checkRegions(definitions.regions().size());
    Limits.checkDepth(paths.deepest());
    Slots slots = new Slots();
    definitions.regions().forEach(slots::add);
    accounts = Tally.accounts(slots, new long[0]);
    block = new BlockWriter(slots, out, summaries);
    block.fit(accounts.length);
    walker = new PathWalker(paths);
    stack = new long[2 * paths.deepest() + 2];
  }

  void begin(int index, Problems damage) {
    location = index;
    problems = damage;
    samples = 0;
  }

  @Override
  public long[] drain(long[] words, int size) {
    for (int at = 0; at < size; ) {
      int inBlock = (int) samples & SAMPLES - 1;
      if (inBlock == 0) {
        nextBlock(words[at]);
      }
      int count = Math.min((size - at) / WORDS, SAMPLES - inBlock);
      take(words, at, count);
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
      block.end(Blocks.END, now, accounts);
    }
    block.begin(now, stack, walker.depth(), accounts);
  }

  private void take(long[] words, int from, int count) {
    int stepBits = Blocks.stepBits(block.slotBits());
    int[] heads = block.heads();
    for (int i = 0, at = from; i < count; i++, at += WORDS) {
      starts[i] = at;
      long step = words[at] - now;
      if (step < 0) {
        problems.add(ProblemKind.TIME_STEPS_BACK, definitions.locations().get(location)::label);
        step = 0;
      }
      now += step;
      accounts[(int) stack[2 * walker.depth()] + Tally.EXCLUSIVE] += step;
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
    int before = walker.depth();
    int kept = walker.moveTo(next);
    for (int level = before; level > kept; level--) {
      Tally.leave(accounts, stack[2 * level], stack[2 * level - 2], now);
    }
    // The frames above the block's least depth have been noted as they began.
    for (int level = block.minDepth() - 1; level >= kept; level--) {
      block.touch(Tally.slotOf(stack[2 * level]));
    }
    for (int level = kept + 1; level <= walker.depth(); level++) {
      int slot = walker.slotAt(level);
      stack[2 * level] = Tally.frame(accounts, slot);
      stack[2 * level + 1] = now;
      Tally.enter(accounts, stack[2 * level], stack[2 * level - 2], now);
      block.touch(slot);
    }
    block.reached(kept, walker.depth());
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
    block.end(Blocks.LAST, now, accounts);
    eventsByType[EventKind.SAMPLE.ordinal()] += samples;
    return block.finishLocation(shard, accounts, Map.of());
  }

  /** The events of each type on all finished locations. */
  long[] eventsByType() {
    return eventsByType;
  }
}
