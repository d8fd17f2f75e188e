package io.rankline.tmf.ui.findings;

import io.rankline.analysis.ClockRepair;
import io.rankline.render.Units;
import io.rankline.tmf.ui.common.Change;
import io.rankline.tmf.ui.common.Dialogs;
import io.rankline.tmf.ui.common.Examination;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.ViewStates;
import io.rankline.tmf.ui.common.Widgets;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Link;

/** The line that says whether times are repaired or raw. For a sound trace, it takes no room. */
public final class ClockNotice {
  private final Link line;

  /** The parent has a {@code GridLayout}. */
  public ClockNotice(Composite parent) {
    line = new Link(parent, SWT.NONE);
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .indent(4, 2)
        .hint(0, SWT.DEFAULT)
        .applyTo(line);
    line.addListener(SWT.Selection, _ -> ViewStates.active().ifPresent(ClockNotice::switchTime));
    Consumer<Change> listener = _ -> refresh();
    ViewStates.addListener(listener);
    line.addListener(SWT.Dispose, _ -> ViewStates.removeListener(listener));
    Widgets.setShown(line, false);
    refresh();
  }

  /** Goes from repaired to raw time or back. Without a repair, it says why there is none. */
  public static void switchTime(ViewState state) {
    if (state.repair().isPresent()) {
      state.setRawTime(!state.wantsRawTime());
    } else if (state.examination().stopped().isPresent()) {
      state.examination().resume();
    } else {
      String why =
          state.examination().knowsWaits()
              ? "The clocks of this trace agree, so its times are as recorded."
              : "The clocks are still being checked. So far, the times are as recorded.";
      MessageDialog.openInformation(Dialogs.shell(), "Repaired Time", why);
    }
  }

  private void refresh() {
    Optional<ViewState> state = ViewStates.active();
    String text = state.map(ClockNotice::words).orElse("");
    if (!text.equals(line.getText())) {
      line.setText(text);
      line.setToolTipText(state.flatMap(ViewState::repair).map(ClockRepair::sentence).orElse(null));
      Widgets.setShown(line, !text.isEmpty());
    }
  }

  private static String words(ViewState state) {
    Examination examination = state.examination();
    if (state.repair().isEmpty()) {
      String action = examination.isRunning() ? "Repairing them…" : "<a>Repair Them</a>";
      return examination.owesRepair() ? "Raw time: the clocks disagree.  " + action : "";
    }
    ClockRepair repair = state.repair().get();
    return state.wantsRawTime()
        ? "Raw time: the clocks disagree, which makes "
            + Units.count(repair.violationsBefore(), "call")
            + " end too early.  <a>Show Repaired Time</a>"
        : "Repaired time: the clocks disagreed by up to "
            + Texts.duration(repair.largestShiftNanos())
            + ".  <a>Show Raw Time</a>";
  }
}
