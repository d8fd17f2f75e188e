package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.TraceInfo;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.ViewStates;
import org.eclipse.jface.action.ControlContribution;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.jspecify.annotations.Nullable;

/** Chooses the one call depth that all rows show. */
final class DepthChooser extends ControlContribution {
  /** Deeper levels of a runaway recursion would only make the list slow. */
  private static final int MOST_LEVELS = 500;

  private @Nullable Combo combo;

  DepthChooser() {
    super("io.rankline.timeline.depth");
  }

  @Override
  protected Control createControl(Composite parent) {
    Combo made = new Combo(parent, SWT.READ_ONLY);
    made.setToolTipText("The call depth that all rows show");
    made.add("Innermost calls");
    made.select(0);
    made.addListener(
        SWT.Selection,
        event -> ViewStates.active().ifPresent(state -> state.setDepth(made.getSelectionIndex())));
    combo = made;
    ViewStates.active().ifPresent(this::follow);
    return made;
  }

  void follow(ViewState state) {
    Combo shown = combo;
    if (shown == null || shown.isDisposed()) {
      return;
    }
    int deepest =
        state.trace().info().perLocation().stream()
            .mapToInt(TraceInfo.LocationInfo::maxDepth)
            .max()
            .orElse(0);
    int items = 1 + Math.min(MOST_LEVELS, deepest);
    while (shown.getItemCount() < items) {
      shown.add("Depth " + shown.getItemCount());
    }
    if (shown.getItemCount() > items) {
      shown.remove(items, shown.getItemCount() - 1);
    }
    if (shown.getSelectionIndex() != state.depth()) {
      shown.select(state.depth());
    }
  }
}
