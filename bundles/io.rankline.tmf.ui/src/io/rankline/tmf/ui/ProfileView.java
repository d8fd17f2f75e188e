package io.rankline.tmf.ui;

import io.rankline.analysis.Profile;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.tmf.ui.common.QueryView;
import io.rankline.tmf.ui.common.Sheet;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.ViewState;
import java.util.List;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.widgets.Composite;

/** The exact time by region in the selected range, or else in the visible one. */
@SuppressWarnings("NullAway.Init") // The workbench has the widgets made before it uses the view.
public final class ProfileView extends QueryView<Selection, Profile> {
  /** The id in plugin.xml. */
  public static final String ID = "io.rankline.views.profile";

  private CLabel heading;
  private ProfileTable table;

  /** For the workbench. */
  public ProfileView() {
    super(ID);
  }

  @Override
  protected void create(Composite parent) {
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
    heading = new CLabel(parent, SWT.NONE);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(heading);
    table = new ProfileTable(parent);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(table.control());
  }

  @Override
  protected Selection question(ViewState state) {
    return state.focus();
  }

  @Override
  protected Profile answer(Trace trace, Selection range) {
    return trace.profile(range);
  }

  @Override
  protected void show(ViewState state, Selection range, Profile profile) {
    Styles styles = state.styles(theme());
    double total = profile.seconds();
    heading.setText(
        (state.selected().isPresent() ? "Selected range: " : "Visible range: ")
            + Texts.duration(range.toNanos() - range.fromNanos())
            + (profile.regions().isEmpty()
                ? ", in which no region is open"
                : ", summed over all locations"));
    table.show(
        profile.regions().stream()
            .map(
                row ->
                    new ProfileTable.Line(
                        styles.regionName(row.index()),
                        state.definitions().regions().get(row.index()),
                        row,
                        total > 0 ? row.exclusiveSeconds() / total : 0))
            .toList());
  }

  @Override
  protected Sheet sheet(Trace trace, Styles styles, Selection range, Profile profile) {
    return new Sheet(
        List.of("region", "exclusive_seconds", "inclusive_seconds"),
        profile.regions().stream()
            .map(
                row ->
                    List.of(
                        styles.regionName(row.index()),
                        row.exclusiveSeconds(),
                        row.inclusiveSeconds()))
            .toList());
  }
}
