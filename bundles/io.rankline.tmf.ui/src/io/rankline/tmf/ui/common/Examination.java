package io.rankline.tmf.ui.common;

import io.rankline.analysis.ClockRepair;
import io.rankline.analysis.Clocks;
import io.rankline.analysis.Diagnosis;
import io.rankline.analysis.RankGroup;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.model.ProblemKind;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.swt.widgets.Display;

/**
 * Repairs one trace's clocks and diagnoses it, step by step in the background. It begins once the
 * views have their first answers, so that a trace opens no more slowly for it. Each step ends in a
 * {@link Change#DIAGNOSIS}. For the UI thread.
 */
public final class Examination {
  private static final int POLL_MILLIS = 50;

  /** The views count as answered if no query runs at so many looks in a row. */
  private static final int CALM_POLLS = 2;

  private static final int MOST_POLLS = 600;

  /** What it does, in this order. */
  public enum Step {
    CLOCKS("Checking the clocks"),
    CALLS("Reading all calls"),
    WAITS("Measuring the waiting"),
    CAUSES("Following the waits back"),
    GROUPS("Grouping the ranks"),
    DONE("");

    private final String label;

    Step(String label) {
      this.label = label;
    }

    /** The words to show. */
    public String label() {
      return label;
    }
  }

  private final ViewState state;
  private final Display display = Display.getCurrent();
  private final Asker asker = new Asker(display);
  private Step step = Step.CLOCKS;
  private boolean begun;
  private long sinceNanos = System.nanoTime();
  private Optional<String> stopped = Optional.empty();
  private Optional<Selection> part = Optional.empty();
  private Optional<Diagnosis> diagnosis = Optional.empty();
  private List<RankGroup> groups = List.of();

  Examination(ViewState state) {
    this.state = state;
  }

  /** The step that runs, or that is next. */
  public Step step() {
    return step;
  }

  /** Whether more is to come. */
  public boolean isRunning() {
    return step != Step.DONE && stopped.isEmpty();
  }

  /** For how long it has been running. */
  public long elapsedNanos() {
    return System.nanoTime() - sinceNanos;
  }

  /** Why it has stopped before its end, in a sentence. */
  public Optional<String> stopped() {
    return stopped;
  }

  /** Whether the waits by the shown clocks are at hand, so that queries for them are quick. */
  public boolean knowsWaits() {
    return step.compareTo(Step.WAITS) > 0;
  }

  /** Whether the clocks are known to disagree, and no repair has been found yet. */
  public boolean owesRepair() {
    return step == Step.CLOCKS
        && state.trace().info().problems().stream()
            .anyMatch(problem -> problem.kind() == ProblemKind.RECEIVE_BEFORE_SEND);
  }

  /** The diagnosis by the shown clocks, once it is there. */
  public Optional<Diagnosis> diagnosis() {
    return diagnosis;
  }

  /** The ranks that behave alike; none until the last step is done. */
  public List<RankGroup> groups() {
    return groups;
  }

  /** What is diagnosed, if that is not the whole run. */
  public Optional<Selection> part() {
    return part;
  }

  /** Diagnoses a part of the run, or the whole. */
  public void setPart(Optional<Selection> wanted) {
    part = wanted;
    stopped = Optional.empty();
    goBackTo(Step.CAUSES);
  }

  /** Stops it until {@link #resume}. What it has found stays. */
  public void cancel() {
    if (isRunning()) {
      asker.cancel();
      stop("The diagnosis is cancelled.");
    }
  }

  /** Goes on after it has stopped. */
  public void resume() {
    if (stopped.isPresent()) {
      stopped = Optional.empty();
      sinceNanos = System.nanoTime();
      begun = true;
      proceed();
    }
  }

  /** Starts it, unless that has been done. Coming to the front does so. */
  public void begin() {
    if (!begun) {
      begun = true;
      sinceNanos = System.nanoTime();
      awaitCalm(0, 0);
    }
  }

  /** All that compares times must be done again. */
  void clocksChanged() {
    goBackTo(Step.WAITS);
  }

  private void awaitCalm(int polls, int calm) {
    if (calm >= CALM_POLLS || polls >= MOST_POLLS || owesRepair()) {
      if (!asker.isBusy()) {
        proceed();
      }
    } else {
      display.timerExec(
          POLL_MILLIS, () -> awaitCalm(polls + 1, Asker.anyIsRunning() ? 0 : calm + 1));
    }
  }

  private void goBackTo(Step earlier) {
    diagnosis = Optional.empty();
    groups = List.of();
    if (step.compareTo(earlier) >= 0) {
      sinceNanos = isRunning() ? sinceNanos : System.nanoTime();
      step = earlier;
      proceed();
    } else if (begun && !asker.isBusy()) {
      proceed();
    }
  }

  private void proceed() {
    if (isRunning()) {
      Trace shown = state.trace();
      Selection scope = part.orElseGet(shown::everything);
      switch (step) {
        case CLOCKS -> repair(ClockRepair.Check.QUICK);
        case CALLS -> repair(ClockRepair.Check.THOROUGH);
        case WAITS -> ask(shown, trace -> trace.waits(scope.on(List.of()), 1), _ -> {});
        case CAUSES ->
            ask(shown, trace -> trace.diagnose(scope), found -> diagnosis = Optional.of(found));
        default -> ask(shown, trace -> trace.rankGroups(scope), found -> groups = found);
      }
    }
    state.fire(Change.DIAGNOSIS);
  }

  private void repair(ClockRepair.Check check) {
    ask(
        state.trace().withClocks(Clocks.RECORDED),
        trace -> trace.clockRepair(check),
        found -> {
          if (found.changed() && state.repair().isEmpty()) {
            state.setRepair(found);
          }
        });
  }

  private <A> void ask(Trace trace, Function<Trace, A> query, Consumer<A> keep) {
    Step next = Step.values()[step.ordinal() + 1];
    asker.ask(
        trace,
        query,
        answer -> {
          if (ViewStates.all().contains(state)) {
            step = next;
            keep.accept(answer);
            if (!asker.isBusy()) {
              proceed();
            }
          }
        },
        this::stop);
  }

  private void stop(String why) {
    stopped = Optional.of(why);
    state.fire(Change.DIAGNOSIS);
  }
}
