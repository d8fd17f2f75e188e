package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.TraceInfo;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.ViewStates;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;

/** Chooses the one call depth that all rows show. */
final class DepthChooser {
  /** Deeper levels of a runaway recursion would only make the list slow. */
  private static final int MOST_LEVELS = 500;

  private final Combo combo;

  DepthChooser(Composite parent) {
    combo = new Combo(parent, SWT.READ_ONLY);
    combo.setToolTipText("The call depth that all rows show");
    combo.add("Innermost calls");
    combo.select(0);
    combo.addListener(
        SWT.Selection,
        _ -> ViewStates.active().ifPresent(state -> state.setDepth(combo.getSelectionIndex())));
  }

  void follow(ViewState state) {
    int deepest =
        state.trace().info().perLocation().stream()
            .mapToInt(TraceInfo.LocationInfo::maxDepth)
            .max()
            .orElse(0);
    int items = 1 + Math.min(MOST_LEVELS, deepest);
    while (combo.getItemCount() < items) {
      combo.add("Depth " + combo.getItemCount());
    }
    if (combo.getItemCount() > items) {
      combo.remove(items, combo.getItemCount() - 1);
    }
    if (combo.getSelectionIndex() != state.depth()) {
      combo.select(state.depth());
    }
  }
}
