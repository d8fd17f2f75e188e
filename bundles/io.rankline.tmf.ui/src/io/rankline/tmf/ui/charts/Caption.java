package io.rankline.tmf.ui.charts;

import io.rankline.analysis.Selection;
import io.rankline.render.Surface;
import io.rankline.render.Units;
import io.rankline.tmf.ui.common.Screen;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.ViewState;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** The line above a table or chart, which says what it covers. */
public final class Caption {
  /** About the pixels that it takes, for a query that must fit what is beneath it. */
  public static final int HEIGHT = 20;

  private final CLabel label;

  /** Takes the top of a parent, and lays out the parent's further children beneath it. */
  public Caption(Composite parent) {
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
    label = new CLabel(parent, SWT.NONE);
    label.setMargins(6, 2, 6, 2);
    label.setFont(Screen.font(Surface.TEXT));
    label.setText(" ");
    GridDataFactory.fillDefaults().grab(true, false).applyTo(label);
  }

  /** Gives the rest of the parent to a control. */
  public void above(Control control) {
    GridDataFactory.fillDefaults().grab(true, true).applyTo(control);
  }

  /** A text that is too long is cut short, and shown whole as a tooltip. */
  public void set(String text) {
    label.setText(Texts.inLabel(text));
  }

  /** Such as "Selected range, 1.250 ms". */
  public static String range(ViewState state, Selection range) {
    Selection all = state.everything();
    String name = state.selected().isPresent() ? "Selected range, " : "Visible range, ";
    boolean whole = range.fromNanos() <= all.fromNanos() && range.toNanos() >= all.toNanos();
    return (whole ? "Whole run, " : name)
        + Texts.duration(range.toNanos() - range.fromNanos())
        + state.timeNote();
  }

  /** The range, and whether it is on all shown locations or a first answer from a few. */
  public static String scope(ViewState state, Selection range) {
    int asked = range.locations().size();
    int shown = state.everything().locations().size();
    return asked < shown
        ? "Partial, so far from " + Units.count(asked) + " of " + Units.count(shown, "location")
        : range(state, range) + ", " + Units.count(asked, "location");
  }

  /** Such as "in the selected range", for a sentence that says what is missing there. */
  public static String where(ViewState state) {
    boolean filtered =
        state.everything().locations().size() < state.definitions().locations().size();
    return (state.selected().isPresent() ? "in the selected range" : "in the visible range")
        + (filtered ? " on the shown locations" : "");
  }
}
