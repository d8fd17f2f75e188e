package io.rankline.analysis.diagnosis;

import io.rankline.analysis.WaitKind;
import io.rankline.model.ProblemKind;

/** Makes the links that follow from others, and then charges each call its wait. */
final class WaitCharger {
  /** A fork is looked for among so many rows before the work that it starts. */
  private static final int FORK_REACH = 8;

  /** A call that ends within this part of its length after something has waited for it. */
  private static final double PROMPT = 0.05;

  private final Run run;
  private final CallTable table;
  private final Notes notes;

  private WaitCharger(Run run, Notes notes) {
    this.run = run;
    this.notes = notes;
    table = notes.table();
  }

  static void chargeAll(Run run, Notes notes) {
    WaitCharger charger = new WaitCharger(run, notes);
    if (run.problems(ProblemKind.UNMATCHED_SEND) > 0) {
      for (int location = 0; location < run.locations(); location++) {
        run.check().run();
        charger.guessReceivers(location);
      }
    }
    run.forEach(run.locations(), () -> charger::charge);
  }

  /**
   * A send without a receive was likely awaited by the call of its addressee that ends closest to
   * it. That may be just before it, since no message tells the repair of such clocks' error.
   */
  private void guessReceivers(int location) {
    for (int send = table.first(location); send < table.end(location); send++) {
      if (table.kind(send) != CallTable.SEND || table.peer(send) >= CallTable.NONE) {
        continue;
      }
      int addressee = CallTable.naming(table.peer(send));
      long sent = table.enter(send);
      int last = table.rowFrom(addressee, sent) - 1;
      if (last <= table.first(addressee)) {
        continue;
      }
      long leave = table.leave(last);
      if (sent - leave <= PROMPT * (leave - table.enter(last))) {
        for (int row = table.callStart(last); row <= last; row++) {
          if (mayAwaitMessage(row) && (table.peer(row) < 0 || isBetterGuess(row, sent, leave))) {
            table.guess(row, send);
            break;
          }
        }
      }
    }
  }

  private boolean isBetterGuess(int row, long sent, long leave) {
    return table.isGuessed(row)
        && Math.abs(sent - leave) < Math.abs(table.enter(table.peer(row)) - leave);
  }

  private boolean mayAwaitMessage(int row) {
    return table.pattern(row) == WaitKind.LATE_SENDER.ordinal()
        || table.kind(row) == CallTable.PROBE;
  }

  private void charge(int location) {
    long waited = 0;
    int last = table.end(location) - 1;
    for (int start = table.first(location) + 1; start < last; ) {
      int end = table.callEnd(start);
      waited = chargeCall(location, start, end, waited);
      start = end;
    }
    if (table.has(location)) {
      table.setWaited(last, waited);
    }
  }

  /** A call waits for the latest of its partners, and for a receiver only if for no sender. */
  private long chargeCall(int location, int start, int end, long waitedBefore) {
    long enter = table.enter(start);
    long leave = table.leave(end - 1);
    int charged = CallTable.NONE;
    int unknown = CallTable.NONE;
    boolean forReceiver = true;
    long wait = 0;
    for (int row = start; row < end; row++) {
      completeLink(location, row);
      int pattern = table.pattern(row);
      if (pattern == CallTable.NO_PATTERN) {
        continue;
      }
      int cause = table.cause(row);
      if (cause < 0) {
        unknown = row;
        continue;
      }
      long until = table.enter(cause);
      boolean isSend = pattern == WaitKind.LATE_RECEIVER.ordinal();
      long own = isSend && until >= leave ? 0 : Math.min(until, leave) - enter;
      if (own > 0 && (isSend == forReceiver ? own > wait : forReceiver)) {
        charged = row;
        wait = own;
        forReceiver = isSend;
      }
    }
    if (charged == CallTable.NONE && leave - enter > Role.LONG_CALL_NANOS) {
      charged = guessStall(start, end);
      wait = charged == CallTable.NONE ? 0 : table.enter(table.peer(charged)) - enter;
    }
    if (charged == CallTable.NONE && unknown != CallTable.NONE) {
      charged = unknown;
      wait = leave - enter;
    }
    for (int row = start; row < end; row++) {
      table.setWaited(row, waitedBefore + (row >= charged ? wait : 0));
    }
    return waitedBefore + wait;
  }

  /**
   * Many libraries move a message only while both sides are in some MPI call. So a long call that
   * ends just as its partner comes back from computing has waited for that, though no pattern says
   * so. Returns the row that is now linked to the partner's call, if any.
   */
  private int guessStall(int start, int end) {
    long enter = table.enter(start);
    long leave = table.leave(end - 1);
    long soon = leave - (long) (PROMPT * (leave - enter));
    for (int row = start; row < end; row++) {
      if (table.pattern(row) <= WaitKind.LATE_RECEIVER.ordinal() && table.peer(row) >= 0) {
        int partner = table.owner(table.peer(row));
        int back = table.rowFrom(partner, soon);
        if (back > table.first(partner)
            && back < table.end(partner) - 1
            && table.enter(back) < leave
            && table.leave(back - 1) < enter + (leave - enter) / 2) {
          table.guess(row, back);
          return row;
        }
      }
    }
    return CallTable.NONE;
  }

  private void completeLink(int location, int row) {
    int kind = table.kind(row);
    if (kind == CallTable.SENT && notes.number(row) > 0) {
      table.link(row, table.peer(row - notes.number(row)));
    } else if (kind == CallTable.PROBE && table.peer(row) < 0) {
      if (table.kind(row + 1) == CallTable.RECEIVE && !table.isGuessed(row + 1)) {
        table.link(row, table.peer(row + 1));
      }
    } else if (kind == CallTable.FORKED) {
      int master = run.location(location).endpoint();
      int after = table.rowFrom(master, table.enter(row) + 1);
      for (int at = after - 1; at > Math.max(table.first(master), after - FORK_REACH); at--) {
        if (table.kind(at) == CallTable.FORK) {
          table.link(row, at);
          return;
        }
      }
    }
  }
}
