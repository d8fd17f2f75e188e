package io.rankline.analysis.diagnosis;

/**
 * Why one call waited: what its causer did, and what it did itself, since the two were last in
 * step. The causer is late by its excess of work, and by its excess of waiting, which it only
 * passes on. One object serves for wait after wait.
 */
final class Delay {
  /** The last common point is looked for among so many of the waiter's rows. */
  private static final int REACH = 128;

  private final CallTable table;

  int causer;

  /** The first row of the causer's call that ends the wait. */
  int cause;

  /** When the causer, and when the waiter, left their last common point. */
  long causerFrom;

  long waiterFrom;

  /** The part of the wait that the causer only passes on, from 0 to 1. */
  double passedShare;

  /** The same in time: so much of the causer's latest waiting. */
  long passedNanos;

  /** The first rows whose calls begin at or after those two times. */
  private int causerRow;

  private int waiterRow;

  Delay(CallTable table) {
    this.table = table;
  }

  /** Looks into the wait of a row; false if its cause is not known. */
  boolean explain(int waiter, int row) {
    int needed = table.cause(row);
    if (needed < 0) {
      return false;
    }
    causer = table.owner(needed);
    cause = table.callStart(needed);
    int call = table.callStart(row);
    findCommonPoint(waiter, call);
    long causerWaited = table.waited(cause - 1) - table.waitedBefore(causer, causerFrom, causerRow);
    long waiterWaited = table.waited(call - 1) - table.waitedBefore(waiter, waiterFrom, waiterRow);
    long causerWorked = table.enter(cause) - causerFrom - causerWaited;
    long waiterWorked = table.enter(call) - waiterFrom - waiterWaited;
    double passed = (double) Math.max(0, causerWaited - waiterWaited);
    passedShare = passed == 0 ? 0 : passed / (passed + Math.max(0, causerWorked - waiterWorked));
    passedNanos = Math.min(causerWaited, (long) Math.ceil(passedShare * table.waitOf(row)));
    return true;
  }

  /** That is the causer's last call that the waiter needed, or their last common collective. */
  private void findCommonPoint(int waiter, int call) {
    int stop = Math.max(table.first(waiter), call - REACH);
    int row = call - 1;
    for (; row > stop; row--) {
      int peer = table.peer(row);
      int kind = table.kind(row);
      if (peer < 0 || kind == CallTable.BEGIN) {
        continue;
      }
      int gather = kind == CallTable.GATHER ? row : peer;
      if ((kind == CallTable.GATHER || kind == CallTable.END)
          && table.kind(gather) == CallTable.GATHER) {
        long met = table.enter(table.peer(gather));
        int last = table.rowFrom(causer, met + 1, cause) - 1;
        if (last == gather || table.peer(gather) == last - 1 || isEndOf(last, gather)) {
          meet(waiter, call, met, met, last + 1, row + 1);
          return;
        }
      } else if (peer > table.first(causer)
          && peer < cause
          && (kind == CallTable.RECEIVE || table.waitOf(row) > 0)) {
        long sent = table.enter(peer);
        meet(waiter, call, sent, Math.max(sent, table.enter(row)), peer, row + 1);
        return;
      }
    }
    long since = table.enter(row);
    meet(waiter, call, since, since, cause, row);
  }

  private boolean isEndOf(int row, int gather) {
    return row > table.first(causer)
        && table.kind(row) == CallTable.END
        && table.peer(row) == gather;
  }

  private void meet(int waiter, int call, long causerTime, long waiterTime, int near, int own) {
    causerFrom =
        Math.min(table.enter(cause), Math.max(causerTime, table.enter(table.first(causer))));
    waiterFrom = Math.min(table.enter(call), waiterTime);
    causerRow = table.rowFrom(causer, causerFrom, table.enter(near) >= causerFrom ? near : cause);
    waiterRow = table.rowFrom(waiter, waiterFrom, table.enter(own) >= waiterFrom ? own : call);
  }

  /** The earliest of the causer's waits that is passed on, if any is. */
  int firstPassed() {
    long before = table.waited(cause - 1) - passedNanos;
    return table.rowThatHasWaited(
        table.callStart(Math.max(table.first(causer), causerRow - 1)), cause - 1, before + 1);
  }
}
