package io.rankline.tmf.ui.findings;

import io.rankline.analysis.Selection;
import io.rankline.render.Surface;
import io.rankline.render.Units;
import io.rankline.tmf.ui.common.Examination;
import io.rankline.tmf.ui.common.Screen;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.ViewStates;
import io.rankline.tmf.ui.common.Widgets;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.ProgressBar;

/** The line above the findings: how far the diagnosis is, or what it covers. */
final class StatusLine {
  private static final int TICK_MILLIS = 1000;
  private static final int STEPS = Examination.Step.DONE.ordinal();

  private final Link words;
  private final ProgressBar bar;
  private final Runnable tick = this::tick;

  StatusLine(Composite parent) {
    Composite area = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().margins(8, 3).spacing(0, 3).applyTo(area);
    words = new Link(area, SWT.NONE);
    words.setFont(Screen.font(Surface.TEXT));
    words.setText(" ");
    GridDataFactory.fillDefaults().grab(true, false).applyTo(words);
    words.addListener(
        SWT.Selection, event -> ViewStates.active().ifPresent(state -> act(state, event.text)));
    bar = new ProgressBar(area, SWT.NONE);
    bar.setMaximum(2 * STEPS);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(bar);
  }

  private static void act(ViewState state, String link) {
    Examination examination = state.examination();
    switch (link) {
      case "cancel" -> examination.cancel();
      case "resume" -> examination.resume();
      case "part" -> examination.setPart(Optional.of(state.focus()));
      default -> examination.setPart(Optional.empty());
    }
  }

  private void tick() {
    if (!words.isDisposed()) {
      ViewStates.active().ifPresent(this::show);
    }
  }

  void show(ViewState state) {
    Examination examination = state.examination();
    boolean running = examination.isRunning();
    String text = running ? progress(examination) : scope(state);
    if (!text.equals(words.getText())) {
      words.setText(text);
      bar.setSelection(2 * examination.step().ordinal() + 1);
      Widgets.setShown(bar, running);
    }
    words.getDisplay().timerExec(running ? TICK_MILLIS : -1, tick);
  }

  private static String progress(Examination examination) {
    long seconds = TimeUnit.NANOSECONDS.toSeconds(examination.elapsedNanos());
    return examination.step().label()
        + " ("
        + (examination.step().ordinal() + 1)
        + " of "
        + STEPS
        + (seconds == 0 ? ")" : "), " + seconds + " s")
        + Texts.link("cancel", "Cancel");
  }

  private static String scope(ViewState state) {
    Examination examination = state.examination();
    if (examination.stopped().isPresent()) {
      return "Stopped" + Texts.link("resume", "Diagnose");
    }
    Optional<Selection> part = examination.part();
    Selection scope = part.orElseGet(state.trace()::everything);
    Selection focus = state.focus();
    String text =
        part.isEmpty()
            ? "Whole run"
            : Texts.duration(scope.toNanos() - scope.fromNanos())
                + ", "
                + Units.count(scope.locations().size(), "location");
    boolean same =
        focus.fromNanos() == scope.fromNanos()
            && focus.toNanos() == scope.toNanos()
            && focus.locations().size() == scope.locations().size();
    if (same) {
      return text + state.timeNote() + (part.isEmpty() ? "" : Texts.link("whole", "Whole Run"));
    }
    String range = state.selected().isPresent() ? "Selection" : "Visible Part";
    return part.isEmpty()
        ? text + state.timeNote() + Texts.link("part", "Diagnose the " + range)
        : text + Texts.link("whole", "Whole Run") + Texts.link("part", range);
  }
}
