package io.rankline.tmf.ui.edit;

import io.rankline.analysis.Clocks;
import io.rankline.analysis.settings.History;
import io.rankline.analysis.settings.RankFilter;
import io.rankline.analysis.settings.TypedValues;
import io.rankline.model.Location;
import io.rankline.render.Units;
import io.rankline.tmf.ui.common.Dialogs;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.Widgets;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** Shifts and stretches the clocks of some ranks. The views follow each step at once. */
@SuppressWarnings("NullAway.Init") // JFace has the widgets made before it uses the dialog.
public final class ClockDialog extends Dialog {
  private static final int APPLY = IDialogConstants.CLIENT_ID;
  private static final int UNDO = APPLY + 1;
  private static final int REDO = APPLY + 2;
  private static final int RESET = APPLY + 3;

  private final ViewState state;
  private Text ranks;
  private Text offset;
  private Text factor;
  private Text fixed;
  private Label outcome;

  /** It proposes the rank of the picked item, and the cursor as the time that stays. */
  public ClockDialog(ViewState state) {
    super(Dialogs.shell());
    this.state = state;
  }

  @Override
  protected Control createDialogArea(Composite parent) {
    getShell().setText("Edit Clocks");
    Composite area = (Composite) super.createDialogArea(parent);
    ((GridLayout) area.getLayout()).numColumns = 3;
    List<Location> locations = state.definitions().locations();
    String rank = state.item().map(item -> "" + locations.get(item.location()).rank()).orElse("");
    ranks = field(area, "&Ranks", rank, "such as 3, 0-63:2 or all");
    offset = field(area, "&Offset", "0", "later by this much, such as -25ms or 40us");
    factor = field(area, "&Skew", "1", "stretched by this factor, such as 1.0001");
    String cursor =
        BigDecimal.valueOf(state.cursor().orElse(0), 9).stripTrailingZeros().toPlainString();
    fixed = field(area, "Ar&ound", cursor, "the time that the skew leaves in place");
    outcome = Widgets.label(area, "");
    GridDataFactory.fillDefaults()
        .span(3, 1)
        .hint(1, convertHeightInCharsToPixels(2) + 6)
        .applyTo(outcome);
    return area;
  }

  private static Text field(Composite area, String name, String value, String hint) {
    Widgets.label(area, name);
    Text text = new Text(area, SWT.BORDER);
    text.setText(value);
    GridDataFactory.fillDefaults().grab(true, false).hint(140, SWT.DEFAULT).applyTo(text);
    Widgets.label(area, hint);
    return text;
  }

  @Override
  protected void createButtonsForButtonBar(Composite parent) {
    createButton(parent, UNDO, "&Undo", false);
    createButton(parent, REDO, "R&edo", false);
    createButton(parent, RESET, "As Recor&ded", false);
    createButton(parent, IDialogConstants.CANCEL_ID, IDialogConstants.CLOSE_LABEL, false);
    createButton(parent, APPLY, "&Apply", true);
    describe();
  }

  @Override
  protected void buttonPressed(int id) {
    if (id == IDialogConstants.CANCEL_ID) {
      super.buttonPressed(id);
      return;
    }
    try {
      switch (id) {
        case UNDO -> state.editClocks(edits -> edits.history().undo());
        case REDO -> state.editClocks(edits -> edits.history().redo());
        case RESET -> state.setClocks(Clocks.RECORDED);
        default -> state.setClocks(changed());
      }
      describe();
    } catch (IllegalArgumentException wrong) {
      outcome.setText(Texts.inLabel(String.valueOf(wrong.getMessage())));
    }
  }

  private Clocks changed() {
    RankFilter chosen =
        read("Ranks", ranks, text -> RankFilter.ALL.showing(RankFilter.Syntax.RANKS, text));
    List<Integer> locations =
        chosen.apply(state.trace().everything(), state.definitions().locations()).locations();
    if (locations.isEmpty()) {
      throw new IllegalArgumentException("The trace has none of these ranks.");
    }
    long later = read("Offset", offset, TypedValues::nanos);
    double stretch = read("Skew", factor, TypedValues::factor);
    long around = read("Around", fixed, TypedValues::nanos);
    Clocks clocks = state.clocks();
    return later == 0 && stretch == 1
        ? clocks
        : clocks.with(locations, clock -> clock.skew(around, stretch).offset(later));
  }

  private static <T> T read(String name, Text field, Function<String, T> parser) {
    try {
      return parser.apply(field.getText());
    } catch (IllegalArgumentException wrong) {
      field.setFocus();
      throw new IllegalArgumentException(name + " " + wrong.getMessage(), wrong);
    }
  }

  private void describe() {
    History<Clocks> history = state.clockEdits().history();
    getButton(UNDO).setEnabled(history.canUndo());
    getButton(REDO).setEnabled(history.canRedo());
    int changed = state.clocks().changed().size();
    getButton(RESET).setEnabled(changed > 0);
    outcome.setText(
        changed == 0
            ? "All clocks are as recorded."
            : "Edited: " + Units.count(changed, "clock") + ". Apply adds to the earlier edits.");
  }
}
