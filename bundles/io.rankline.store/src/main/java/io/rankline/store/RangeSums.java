package io.rankline.store;

import io.rankline.store.layout.AccountSet;
import io.rankline.store.layout.Decoder;
import io.rankline.store.layout.Tally;
import java.util.Arrays;

/**
 * The exact calls and times in a range of one location: the sums at its end less those at its
 * start, each from a checkpoint and a short replay. It belongs to one thread, and can be reused.
 */
public final class RangeSums {
  /** Takes the sums of one region or group, in ticks. */
  public interface Visitor {
    /** A region has calls or time in the range. */
    void region(int region, long calls, long inclusive, long exclusive);

    /** A group has time in the range. */
    void group(int group, long inclusive);
  }

  private static final int CALLS = 2;

  private final long[] replayed;
  private final long[] sums;
  private final AccountSet inReplay = new AccountSet();
  private final AccountSet inSums = new AccountSet();

  /** Scratch space for the regions of an index. */
  public RangeSums(Index index) {
    replayed = Tally.accounts(index.slots(), new long[0]);
    sums = new long[replayed.length];
    inReplay.fit(sums.length);
    inSums.fit(sums.length);
  }

  /** Hands the sums of a range, which leaves out its end, to a visitor. */
  public void visit(Track track, long fromTicks, long toTicks, Visitor visitor) {
    long from = Math.max(0, track.relative(fromTicks));
    long to = track.relative(toTicks);
    if (track.isEmpty() || from >= to) {
      return;
    }
    long startBlock = track.blockAt(from).pointer();
    RecordCursor records = new RecordCursor(track, startBlock, true);
    long atStart = records.checkpoint();
    boolean toTheEnd = to > track.entry().length();
    long atEnd =
        toTheEnd
            ? track.entry().sums()
            : new RecordCursor(track, track.blockAt(to).pointer(), false).checkpoint();
    if (atStart == atEnd) {
      replay(track, records, startBlock, from, -1);
      replay(track, records, startBlock, to, 1);
    } else {
      if (from > 0) {
        replay(track, records, load(track, atStart, -1), from, -1);
      }
      long endBlock = load(track, atEnd, 1);
      if (!toTheEnd) {
        replay(track, records, endBlock, to, 1);
      }
    }
    drain(visitor);
  }

  /** Adds or takes away a checkpoint, and returns the block at whose start it holds. */
  private long load(Track track, long checkpoint, int sign) {
    if (checkpoint == 0) {
      return track.blockAt(0).pointer();
    }
    Decoder in = new Decoder(track.summaries(), checkpoint);
    long block = in.next();
    long base = in.next();
    for (int left = in.nextInt(); left > 0; left--) {
      add(in.nextInt() * Tally.WIDTH, sign * in.next(), sign * in.next(), sign * in.nextSigned());
    }
    if (base != 0) {
      load(track, base, sign);
    }
    return block;
  }

  /** Adds or takes away what happens from the start of a block to a relative time. */
  private void replay(Track track, RecordCursor records, long block, long until, int sign) {
    records.seek(block);
    long[] accounts = replayed;
    for (int level = 1; level <= records.depth(); level++) {
      inReplay.addSlot(accounts, records.regionAt(level) + 1);
      Tally.resume(accounts, frameAt(records, level), frameAt(records, level - 1), 0);
    }
    int top = records.regionAt(records.depth()) + 1;
    long origin = track.origin();
    long since = records.ticks() - origin;
    while (records.next() && records.ticks() - origin < until) {
      if (records.level() != 0) {
        long now = records.ticks() - origin;
        accounts[Tally.ofSlot(top) + Tally.EXCLUSIVE] += now - since;
        since = now;
        top = records.regionAt(records.depth()) + 1;
        long frame = Tally.frame(accounts, records.region() + 1);
        long below = frameAt(records, records.level() - 1);
        if (records.enters()) {
          inReplay.addSlot(accounts, top);
          Tally.enter(accounts, frame, below, now);
        } else if (records.level() > records.depth()) {
          Tally.leave(accounts, frame, below, now);
        } else {
          Tally.leaveBetween(accounts, frameAt(records, records.level()), frame, below, now);
        }
      }
    }
    accounts[Tally.ofSlot(top) + Tally.EXCLUSIVE] += until - since;
    endReplay(until, sign);
  }

  private long frameAt(RecordCursor records, int level) {
    return Tally.frame(replayed, records.regionAt(level) + 1);
  }

  private void endReplay(long until, int sign) {
    for (int i = 0; i < inReplay.size(); i++) {
      int account = inReplay.get(i);
      long inclusive =
          replayed[account + Tally.INCLUSIVE] + (until & ~Tally.closedMask(replayed, account));
      add(
          account,
          sign * Tally.calls(replayed, account),
          sign * replayed[account + Tally.EXCLUSIVE],
          sign * inclusive);
      Tally.clear(replayed, account);
    }
    inReplay.clear();
  }

  private void add(int account, long calls, long exclusive, long inclusive) {
    inSums.add(account);
    sums[account + CALLS] += calls;
    sums[account + Tally.EXCLUSIVE] += exclusive;
    sums[account + Tally.INCLUSIVE] += inclusive;
  }

  private void drain(Visitor visitor) {
    for (int i = 0; i < inSums.size(); i++) {
      int account = inSums.get(i);
      long inclusive = sums[account + Tally.INCLUSIVE];
      long calls = sums[account + CALLS];
      if (Tally.isGroup(account)) {
        visitor.group(Tally.owner(account), inclusive);
      } else if (Tally.owner(account) != 0 && (calls != 0 || inclusive != 0)) {
        visitor.region(Tally.owner(account) - 1, calls, inclusive, sums[account + Tally.EXCLUSIVE]);
      }
      Arrays.fill(sums, account, account + Tally.WIDTH, 0);
    }
    inSums.clear();
  }
}
