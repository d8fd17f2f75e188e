package io.rankline.tmf.ui.edit;

import io.rankline.analysis.settings.RankFilter;
import io.rankline.model.Location;
import io.rankline.render.Units;
import io.rankline.tmf.ui.common.Dialogs;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.Widgets;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** Edits the rules of a rank filter, and counts the locations that pass while the user types. */
@SuppressWarnings("NullAway.Init") // JFace has the widgets made before it uses the dialog.
public final class RankFilterDialog extends Dialog {
  /** In the order of {@link RankFilter.Syntax}. */
  private static final List<String> SYNTAXES = List.of("ranks", "ranks,threads", "name");

  private static final List<String> EXAMPLES = List.of("0-63:2,100", "0:63:2,0", "node12*");

  private record Row(Combo verb, Combo syntax, Text text) {}

  private final ViewState state;
  private final List<Row> rows = new ArrayList<>();
  private Composite list;
  private Label outcome;
  private RankFilter filter;

  /** The filter changes when the user agrees. */
  public RankFilterDialog(ViewState state) {
    super(Dialogs.shell());
    this.state = state;
    filter = state.filter();
  }

  @Override
  protected Control createDialogArea(Composite parent) {
    getShell().setText("Filter Ranks");
    Composite area = (Composite) super.createDialogArea(parent);
    GridDataFactory wide = GridDataFactory.fillDefaults().grab(true, false).hint(560, SWT.DEFAULT);
    wide.applyTo(
        Widgets.label(
            area,
            """
            A location stays if a rule shows it, or if no rule shows anything, and no rule hides it.

            ranks: a list, such as 0-63:2,100
            ranks,threads: each side min:max:stride, such as 0:63:2,0, or ,1 for thread 1
            name: a part of the name of the node, process or thread, or all of it with * and ?\
            """));
    list = new Composite(area, SWT.NONE);
    GridLayoutFactory.fillDefaults().applyTo(list);
    wide.applyTo(list);
    Widgets.button(area, "&Add a Rule", () -> addRow(false, RankFilter.Syntax.PATTERN, ""));
    outcome = Widgets.label(area, "");
    wide.hint(560, convertHeightInCharsToPixels(2) + 6).applyTo(outcome);
    return area;
  }

  @Override
  public void create() {
    super.create();
    state.filter().rules().forEach(rule -> addRow(rule.shows(), rule.syntax(), rule.text()));
    if (rows.isEmpty()) {
      addRow(true, RankFilter.Syntax.RANKS, "");
    }
  }

  private void addRow(boolean shows, RankFilter.Syntax syntax, String text) {
    Composite line = new Composite(list, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(4).applyTo(line);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(line);
    Row row =
        new Row(
            choice(line, List.of("Show", "Hide"), shows ? 0 : 1),
            choice(line, SYNTAXES, syntax.ordinal()),
            new Text(line, SWT.BORDER));
    GridDataFactory.fillDefaults().grab(true, false).applyTo(row.text());
    row.text().setText(text);
    row.text().addListener(SWT.Modify, _ -> check());
    Widgets.button(
        line,
        "Remove",
        () -> {
          rows.remove(row);
          line.dispose();
          rowsChanged();
        });
    rows.add(row);
    rowsChanged();
    row.text().setFocus();
  }

  private Combo choice(Composite parent, List<String> items, int chosen) {
    Combo combo = new Combo(parent, SWT.READ_ONLY);
    combo.setItems(items.toArray(String[]::new));
    combo.select(chosen);
    combo.addListener(SWT.Selection, _ -> check());
    return combo;
  }

  private void rowsChanged() {
    check();
    getShell().layout(true, true);
    getShell().pack();
  }

  private void check() {
    rows.forEach(row -> row.text().setMessage(EXAMPLES.get(row.syntax().getSelectionIndex())));
    boolean passes = false;
    try {
      filter =
          new RankFilter(
              rows.stream()
                  .filter(row -> !row.text().getText().isBlank())
                  .map(RankFilterDialog::rule)
                  .toList());
      List<Location> all = state.definitions().locations();
      int count = filter.apply(state.trace().everything(), all).locations().size();
      outcome.setText(Units.count(count) + " of " + Units.count(all.size(), "location") + " pass.");
      passes = count > 0;
    } catch (IllegalArgumentException unreadable) {
      outcome.setText(Texts.inLabel("A rule " + unreadable.getMessage()));
    }
    getButton(IDialogConstants.OK_ID).setEnabled(passes);
  }

  private static RankFilter.Rule rule(Row row) {
    return new RankFilter.Rule(
        row.verb().getSelectionIndex() == 0,
        RankFilter.Syntax.values()[row.syntax().getSelectionIndex()],
        row.text().getText().strip());
  }

  @Override
  protected void okPressed() {
    state.setFilter(filter);
    super.okPressed();
  }
}
