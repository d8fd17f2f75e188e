package io.rankline.tmf.ui.legend;

import io.rankline.analysis.Trace;
import io.rankline.analysis.settings.LegendEditor;
import io.rankline.analysis.settings.LegendEntry;
import io.rankline.analysis.settings.LegendKey;
import io.rankline.model.TraceException;
import io.rankline.tmf.ui.common.Actions;
import io.rankline.tmf.ui.common.Change;
import io.rankline.tmf.ui.common.Dialogs;
import io.rankline.tmf.ui.common.NothingToShow;
import io.rankline.tmf.ui.common.QueryView;
import io.rankline.tmf.ui.common.Sheet;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.Widgets;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IActionBars;
import org.eclipse.ui.ISharedImages;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.actions.ActionFactory;

/** Lists what the views draw, to rename, recolour and hide it. Each edit is saved at once. */
@SuppressWarnings("NullAway.Init") // The workbench has the widgets made before it uses the view.
public final class LegendView extends QueryView<LegendKey.Kind, List<LegendEntry>> {
  /** The id in plugin.xml. */
  public static final String ID = "io.rankline.views.legend";

  /** In the order of the kinds. */
  private static final List<String> SECTIONS =
      List.of("Regions", "Events", "Messages", "Processes");

  private final IAction undo = Actions.of("Undo", () -> edit(LegendEditor::undo));
  private final IAction redo = Actions.of("Redo", () -> edit(LegendEditor::redo));
  private Combo section;
  private Text search;
  private Link problem;
  private LegendTable table;

  /** For the workbench. */
  public LegendView() {
    super(ID);
  }

  @Override
  protected void createHeader(Composite parent) {
    GridLayoutFactory.fillDefaults().numColumns(2).margins(3, 3).spacing(4, 3).applyTo(parent);
    section = new Combo(parent, SWT.READ_ONLY);
    section.setItems(SECTIONS.toArray(String[]::new));
    section.select(0);
    section.addListener(SWT.Selection, _ -> update());
    search = new Text(parent, SWT.SEARCH | SWT.ICON_SEARCH | SWT.ICON_CANCEL);
    search.setMessage("Search");
    search.addListener(SWT.Modify, _ -> update());
    GridDataFactory.fillDefaults().grab(true, false).applyTo(search);
    problem = new Link(parent, SWT.WRAP);
    GridDataFactory.fillDefaults().span(2, 1).hint(1, SWT.DEFAULT).exclude(true).applyTo(problem);
    problem.addListener(SWT.Selection, _ -> edit(LegendView::startAnew));
  }

  @Override
  protected void create(Composite parent) {
    table = new LegendTable(parent);
    LegendMenu.attach(table, List.of(undo, redo));
    ISharedImages images = PlatformUI.getWorkbench().getSharedImages();
    undo.setImageDescriptor(images.getImageDescriptor(ISharedImages.IMG_TOOL_UNDO));
    redo.setImageDescriptor(images.getImageDescriptor(ISharedImages.IMG_TOOL_REDO));
    IActionBars bars = getViewSite().getActionBars();
    bars.getToolBarManager().add(undo);
    bars.getToolBarManager().add(redo);
    bars.setGlobalActionHandler(ActionFactory.UNDO.getId(), undo);
    bars.setGlobalActionHandler(ActionFactory.REDO.getId(), redo);
    changed(Change.LEGEND);
  }

  @Override
  protected void changed(Change change) {
    if (follows(change)) {
      Optional<LegendEditor> legend = state().map(ViewState::legend);
      undo.setEnabled(legend.filter(LegendEditor::canUndo).isPresent());
      redo.setEnabled(legend.filter(LegendEditor::canRedo).isPresent());
      Optional<String> fault = legend.flatMap(LegendEditor::problem);
      problem.setText(
          Texts.inLink(fault.orElse("")) + " <a>Set it aside and save the present legend</a>");
      Widgets.setShown(problem, fault.isPresent());
    }
  }

  @Override
  protected boolean follows(Change change) {
    return change == Change.LEGEND || change == Change.ACTIVE_TRACE;
  }

  @Override
  protected boolean needsRows() {
    return false;
  }

  @Override
  protected LegendKey.Kind question(ViewState state) {
    return LegendKey.Kind.values()[section.getSelectionIndex()];
  }

  @Override
  protected List<LegendEntry> answer(Trace trace, LegendKey.Kind kind) {
    List<LegendEntry> entries = LegendEntry.allOf(trace, kind);
    if (entries.isEmpty()) {
      throw new NothingToShow(
          switch (kind) {
            case REGION -> "This trace records no regions.";
            case EVENT_TYPE -> "This trace has no lone events, collectives or copies.";
            case MESSAGE_TAG -> "This trace records no messages.";
            case PROCESS -> "This trace has no processes.";
          });
    }
    return entries;
  }

  @Override
  protected void show(ViewState state, LegendKey.Kind kind, List<LegendEntry> entries) {
    List<LegendEntry> found = state.legend().edits().search(entries, search.getText());
    table.show(state, state.styles(theme()), entries, found);
    if (found.isEmpty()) {
      throw new NothingToShow("No name matches the search.");
    }
  }

  @Override
  protected Sheet sheet(Trace trace, Styles styles, LegendKey.Kind kind, List<LegendEntry> all) {
    return new Sheet(
        List.of("name", "recorded_name", "color", "hidden"),
        all.stream()
            .map(entry ->
                List.of(
                    styles.name(entry),
                    entry.recordedName(),
                    "#" + HexFormat.of().toHexDigits(styles.color(entry), 6),
                    styles.edits().of(entry.key()).hidden()))
            .toList());
  }

  private void edit(Consumer<LegendEditor> edit) {
    state().ifPresent(state -> state.editLegend(edit));
  }

  private static void startAnew(LegendEditor legend) {
    try {
      legend.setAsideAndSave();
    } catch (TraceException fault) {
      Dialogs.error("Cannot save the legend", fault);
    }
  }

  @Override
  public void setFocus() {
    search.setFocus();
  }
}
