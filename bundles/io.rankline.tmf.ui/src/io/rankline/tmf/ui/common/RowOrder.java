package io.rankline.tmf.ui.common;

import io.rankline.analysis.Profile;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Subject;
import io.rankline.analysis.Usage;
import java.util.Comparator;
import java.util.function.ToDoubleFunction;

/** Sorts the rows of all views. */
public final class RowOrder {
  private RowOrder() {}

  /** Puts first the locations with the most of some measure in the selected or visible range. */
  public static void sort(
      Asker asker, ViewState state, Subject subject, ToDoubleFunction<Profile.Row> measure) {
    Selection range = state.focus();
    asker.ask(
        state.trace(),
        trace ->
            trace.profileByLocation(range, subject).stream()
                .map(Usage::time)
                .sorted(Comparator.comparingDouble(measure).reversed())
                .map(Profile.Row::index)
                .toList(),
        state::setOrder);
  }
}
