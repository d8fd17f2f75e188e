package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Clock;
import io.rankline.analysis.ClockRepair;
import io.rankline.analysis.Clocks;
import io.rankline.model.ProblemKind;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Repairs clocks with the gentlest means that remove all violations, and checks each step. */
final class Repairer {
  /** Events in the same tick on one location move together, which can take another round. */
  private static final int LEAST_ROUNDS = 3;

  /** A short trace, whose ticks are often coarse, gets as many rounds as read so many events. */
  private static final long ROUND_EVENTS = 10_000_000;

  private static final int MOST_ROUNDS = 24;

  /** A repair, and the calls by its clocks, which the caller closes. */
  record Outcome(ClockRepair repair, LinkedCalls calls) {}

  private Repairer() {}

  /** Whether a run by its recorded clocks shows no violation without being read whole. */
  static boolean seemsSound(Run run) throws IOException {
    if (run.problems(ProblemKind.RECEIVE_BEFORE_SEND) > 0) {
      return false;
    }
    if (run.locations() < 2 || run.isSampled()) {
      return true;
    }
    // The members of a damaged run do not end with the same collective.
    boolean complete =
        run.problems(ProblemKind.TRUNCATED_FILE) + run.problems(ProblemKind.UNCLOSED_REGION) == 0;
    return isSound(run, LinkedCalls.Part.START)
        && (!complete || isSound(run, LinkedCalls.Part.END));
  }

  private static boolean isSound(Run run, LinkedCalls.Part part) throws IOException {
    try (LinkedCalls calls = LinkedCalls.read(run, part)) {
      return calls.tally().violations() == 0;
    }
  }

  static Outcome repair(Run run) throws IOException {
    LinkedCalls calls = LinkedCalls.read(run, LinkedCalls.Part.WHOLE);
    long before = calls.tally().violations();
    if (before == 0) {
      return new Outcome(RepairSummary.unchanged(run, 0), calls);
    }
    OffsetModel.Fit fit;
    try (LinkedCalls recorded = calls) {
      fit = OffsetModel.fit(run, recorded.notes());
    }
    ClockRepair.Method method =
        fit.constant() ? ClockRepair.Method.OFFSETS : ClockRepair.Method.DRIFT;
    Run repaired = corrected(run, fit.corrections());
    calls = LinkedCalls.read(repaired, LinkedCalls.Part.WHOLE);
    if (calls.tally().violations() > before / 2 && fit.isLoose()) {
      // A few records that were written late have misled the fit; the clocks are not to blame.
      calls.close();
      repaired = run;
      calls = LinkedCalls.read(run, LinkedCalls.Part.WHOLE);
    }
    boolean mayHelp = true;
    long rounds = Math.clamp(ROUND_EVENTS / run.index().events(), LEAST_ROUNDS, MOST_ROUNDS);
    for (int round = 0; round < rounds && mayHelp && calls.tally().violations() > 0; round++) {
      try (LinkedCalls old = calls) {
        LogicalClock.Step step = LogicalClock.step(repaired, old);
        repaired = corrected(repaired, step.corrections());
        mayHelp = step.isWhole();
      }
      method = ClockRepair.Method.LOGICAL_CLOCK;
      calls = LinkedCalls.read(repaired, LinkedCalls.Part.WHOLE);
    }
    return new Outcome(
        RepairSummary.of(run, repaired.clocks(), method, before, calls.tally().violations()),
        calls);
  }

  private static Run corrected(Run run, Map<Integer, Clock> corrections) {
    Map<Integer, Clock> clocks = new HashMap<>(run.clocks().changed());
    corrections.forEach((location, added) -> clocks.merge(location, added, Clock::then));
    return run.with(new Clocks(clocks));
  }
}
