package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Call;
import io.rankline.analysis.Trace;
import io.rankline.analysis.WaitChain;
import io.rankline.analysis.WaitKind;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Follows one wait back, always along the larger part of the delay, to the work behind it. */
final class Explainer {
  private static final int MOST_LINKS = 10_000;
  private static final int MOST_NAMED = 3;

  private final Run run;
  private final CallTable table;
  private final Delay delay;

  Explainer(Run run, CallTable table) {
    this.run = run;
    this.table = table;
    delay = new Delay(table);
  }

  WaitChain why(int location, long nanos) {
    int last = table.rowFrom(location, nanos + 1) - 1;
    if (last <= table.first(location) || table.leave(last) <= nanos) {
      return new WaitChain(List.of(), Optional.empty(), "This is no call that waits for others.");
    }
    int start = table.callStart(last);
    if (table.waited(last) == table.waited(start - 1)) {
      String text = run.regionName(table.region(last)) + " does not wait for others here.";
      return new WaitChain(List.of(), Optional.empty(), text);
    }
    List<WaitChain.Link> links = new ArrayList<>();
    IntOpenHashSet seen = new IntOpenHashSet();
    int waiter = location;
    int row = table.rowThatHasWaited(start, last, table.waited(last));
    while (seen.add(row) && links.size() < MOST_LINKS) {
      run.check().run();
      boolean known = delay.explain(waiter, row);
      Call call = new Call(table.region(row), table.enter(row), table.leave(row));
      links.add(
          new WaitChain.Link(
              waiter, call, table.waitKind(row), table.waitOf(row), known ? delay.causer : -1));
      if (!known) {
        break;
      }
      if (delay.passedShare <= 0.5 || delay.passedNanos == 0) {
        return withCause(links, waiter, row);
      }
      waiter = delay.causer;
      row = longestPassed();
    }
    return new WaitChain(
        List.copyOf(links),
        Optional.empty(),
        tell(links) + " The records do not lead further back.");
  }

  private int longestPassed() {
    int first = delay.firstPassed();
    int longest = first;
    long most = delay.passedNanos - (table.waited(delay.cause - 1) - table.waited(first));
    for (int row = first + 1; row < delay.cause; row++) {
      longest = table.waitOf(row) > most ? row : longest;
      most = Math.max(most, table.waitOf(row));
    }
    return longest;
  }

  private WaitChain withCause(List<WaitChain.Link> links, int waiter, int row) {
    Role[] roles = Role.of(run.definitions());
    long end = table.enter(delay.cause);
    RegionTimes late = new RegionTimes(run, roles).only(delay.causer, delay.causerFrom, end);
    RegionTimes early =
        new RegionTimes(run, roles).only(waiter, delay.waiterFrom, table.enter(row));
    int worst = Trace.NO_REGION;
    double excess = 0;
    for (int region : late.regions()) {
      boolean works = region == Trace.NO_REGION || !roles[region].communicates();
      if (works && late.of(region) - early.of(region) > excess) {
        excess = late.of(region) - early.of(region);
        worst = region;
      }
    }
    int gap = Gaps.longest(table, new Blame.Stretch(delay.causer, delay.causerFrom, end));
    String who = Words.capital(Words.place(run.location(delay.causer)));
    String text =
        excess < 1
            ? who + " is late through communication, or began later, not through work of its own."
            : who
                + " is late because it spends "
                + Words.nanos(excess)
                + " longer in "
                + (worst == Trace.NO_REGION
                    ? Gaps.name(run, worst, Gaps.around(table, gap))
                    : run.regionName(worst))
                + ".";
    WaitChain.Cause cause =
        new WaitChain.Cause(delay.causer, worst, delay.causerFrom, end, Math.round(excess));
    return new WaitChain(List.copyOf(links), Optional.of(cause), tell(links) + " " + text);
  }

  private String tell(List<WaitChain.Link> links) {
    List<String> sentences = new ArrayList<>();
    for (int i = 0; i < links.size(); i++) {
      if (i < MOST_NAMED - 1 || i == links.size() - 1) {
        sentences.add(tell(links.get(i), i > 0));
      } else if (i == MOST_NAMED - 1) {
        int passed = links.size() - MOST_NAMED;
        sentences.add(
            "The delay comes through "
                + Words.count(passed)
                + (passed == 1 ? " more wait." : " more waits."));
      }
    }
    return String.join(" ", sentences);
  }

  private String tell(WaitChain.Link link, boolean passesOn) {
    String who = Words.capital(Words.place(run.location(link.location())));
    String where =
        Words.nanos((double) link.waitNanos()) + " in " + run.regionName(link.call().region());
    if (link.partner() < 0) {
      return who + " spends " + where + ", and no record tells for whom.";
    }
    String partner = Words.place(run.location(link.partner()));
    return who
        + (passesOn ? " itself waits " : " waits ")
        + where
        + (link.kind() == WaitKind.UNKNOWN
            ? ", probably for " + partner + "."
            : " for " + partner + " (" + link.kind().label() + ").");
  }
}
