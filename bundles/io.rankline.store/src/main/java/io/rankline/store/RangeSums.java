package io.rankline.store;

import io.rankline.store.layout.Account;
import io.rankline.store.layout.Decoder;
import io.rankline.store.layout.Tally;
import java.util.function.IntUnaryOperator;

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

  private final Tally replayed;
  private final Tally sums;

  /** Scratch space for the regions of an index. */
  public RangeSums(Index index) {
    replayed = new Tally(index.slots());
    sums = new Tally(index.slots());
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

  /** The same by following a cursor that stands at the range's start, which may hide regions. */
  public void visit(CallCursor calls, long fromTicks, long toTicks, Visitor visitor) {
    Account top = resume(calls.depth(), calls::regionAt);
    long since = 0;
    while (calls.nextBefore(toTicks)) {
      long now = calls.ticks() - fromTicks;
      top.charge(now - since);
      since = now;
      Account next = accountOf(calls.regionAt(calls.depth()));
      if (calls.enters()) {
        next.enter(top, now);
      } else if (calls.level() > calls.depth()) {
        top.leave(next, now);
      } else {
        leaveBelowTop(calls.region(), calls.level(), calls::regionAt, now);
      }
      top = next;
    }
    top.charge(toTicks - fromTicks - since);
    addReplayed(toTicks - fromTicks, 1);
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
      sums.withId(in.nextInt()).add(sign * in.next(), sign * in.next(), sign * in.nextSigned());
    }
    if (base != 0) {
      load(track, base, sign);
    }
    return block;
  }

  /** Adds or takes away what happens from the start of a block to a relative time. */
  private void replay(Track track, RecordCursor records, long block, long until, int sign) {
    records.seek(block);
    Account top = resume(records.depth(), records::regionAt);
    long origin = track.origin();
    long since = records.ticks() - origin;
    while (records.next() && records.ticks() - origin < until) {
      if (records.level() != 0) {
        long now = records.ticks() - origin;
        top.charge(now - since);
        since = now;
        top = follow(records, top, now);
      }
    }
    top.charge(until - since);
    addReplayed(until, sign);
  }

  /** Opens the frames of a stack at time 0, and returns the account on top. */
  private Account resume(int depth, IntUnaryOperator regionAt) {
    Account top = replayed.ofSlot(0);
    for (int level = 1; level <= depth; level++) {
      Account below = top;
      top = accountOf(regionAt.applyAsInt(level));
      top.resume(below, 0);
    }
    return top;
  }

  private void addReplayed(long until, int sign) {
    for (int i = 0; i < replayed.size(); i++) {
      Account account = replayed.get(i);
      sums.withId(account.id())
          .add(sign * account.calls(), sign * account.exclusive(), sign * account.inclusive(until));
    }
    replayed.clear();
  }

  /** Follows an enter or a leave, and returns the account that is on top after it. */
  private Account follow(RecordCursor records, Account top, long now) {
    Account next = accountOf(records.regionAt(records.depth()));
    if (records.enters()) {
      next.enter(top, now);
    } else if (records.level() > records.depth()) {
      top.leave(next, now);
    } else {
      leaveBelowTop(records.region(), records.level(), records::regionAt, now);
    }
    return next;
  }

  /** The stack is that after the leave. */
  private void leaveBelowTop(int region, int level, IntUnaryOperator regionAt, long now) {
    accountOf(region)
        .leaveBetween(
            accountOf(regionAt.applyAsInt(level)), accountOf(regionAt.applyAsInt(level - 1)), now);
  }

  private Account accountOf(int region) {
    return replayed.ofSlot(region + 1);
  }

  private void drain(Visitor visitor) {
    for (int i = 0; i < sums.size(); i++) {
      Account account = sums.get(i);
      long inclusive = account.inclusive(0);
      if (account.isGroup()) {
        visitor.group(account.owner(), inclusive);
      } else if (account.owner() != 0 && (account.calls() != 0 || inclusive != 0)) {
        visitor.region(account.owner() - 1, account.calls(), inclusive, account.exclusive());
      }
    }
    sums.clear();
  }
}
