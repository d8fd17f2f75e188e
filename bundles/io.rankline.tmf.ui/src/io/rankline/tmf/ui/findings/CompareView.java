package io.rankline.tmf.ui.findings;

import io.rankline.analysis.Comparison;
import io.rankline.analysis.EfficiencyFactor;
import io.rankline.analysis.Trace;
import io.rankline.render.Units;
import io.rankline.tmf.ui.TraceOpener;
import io.rankline.tmf.ui.common.Change;
import io.rankline.tmf.ui.common.Dialogs;
import io.rankline.tmf.ui.common.Examination;
import io.rankline.tmf.ui.common.NothingToShow;
import io.rankline.tmf.ui.common.QueryView;
import io.rankline.tmf.ui.common.Sheet;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.ViewStates;
import io.rankline.tmf.ui.common.Widgets;
import io.rankline.tmf.ui.findings.Page.Column;
import io.rankline.tmf.ui.findings.Page.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.tracecompass.tmf.ui.editors.ITmfTraceEditor;
import org.eclipse.ui.IEditorReference;
import org.jspecify.annotations.Nullable;

/** What has changed from another open trace, A, to the active one, B. */
@SuppressWarnings("NullAway.Init") // The workbench has the widgets made before it uses the view.
public final class CompareView extends QueryView<CompareView.Question, Comparison> {
  /** The id in plugin.xml. */
  public static final String ID = "io.rankline.views.compare";

  private static final int FIRST_ROWS = 50;
  private static final int SLOWER = 0xd7301f;
  private static final int FASTER = 0x1a78c2;

  record Question(Trace before) {}

  private final Consumer<Change> listener = _ -> update();
  private Combo chooser;
  private PagePane runs;
  private PagePane regions;
  private List<ViewState> others = List.of();
  private @Nullable ViewState chosen;
  private @Nullable Comparison shown;

  /** For the workbench. */
  public CompareView() {
    super(ID);
  }

  /** Brings up the view, and asks for a second trace unless one is open. */
  public static void start() {
    Widgets.showView(ID)
        .filter(_ -> ViewStates.all().size() < 2)
        .ifPresent(view -> ((CompareView) view).openAnother());
  }

  @Override
  protected void createHeader(Composite parent) {
    Composite line = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(3).margins(8, 2).applyTo(line);
    GridDataFactory.swtDefaults().applyTo(Widgets.label(line, "The trace in front (B) against A:"));
    chooser = new Combo(line, SWT.READ_ONLY);
    GridDataFactory.fillDefaults().grab(true, false).hint(0, SWT.DEFAULT).applyTo(chooser);
    chooser.addListener(
        SWT.Selection,
        _ -> {
          if (chooser.getSelectionIndex() >= 0) {
            chosen = others.get(chooser.getSelectionIndex());
            update();
          }
        });
    Widgets.button(line, "Open Another...", this::openAnother);
  }

  @Override
  protected void create(Composite parent) {
    SashForm halves = new SashForm(parent, SWT.HORIZONTAL);
    regions = new PagePane(halves, FIRST_ROWS);
    runs = new PagePane(halves, FIRST_ROWS);
    halves.setWeights(59, 41);
  }

  /** Opens a trace as A. The one that was in front comes back there. */
  private void openAnother() {
    ITmfTrace front = TmfTraceManager.getInstance().getActiveTrace();
    Dialogs.open("Compare With", "*")
        .ifPresent(file ->
            TraceOpener.open(
                file,
                opened -> {
                  chosen = opened.orElse(chosen);
                  for (IEditorReference each : getSite().getPage().getEditorReferences()) {
                    if (each.getEditor(false) instanceof ITmfTraceEditor editor
                        && front != null
                        && front.equals(editor.getTrace())) {
                      getSite().getPage().activate(each.getEditor(false));
                    }
                  }
                  update();
                }));
  }

  @Override
  protected void changed(Change change) {
    if (change == Change.ACTIVE_TRACE) {
      shown = null;
    }
  }

  @Override
  protected boolean isWorking() {
    return super.isWorking()
        || (explanation().isPresent()
            && ViewStates.all().stream().anyMatch(each -> each.examination().isRunning()));
  }

  @Override
  public void dispose() {
    others.forEach(each -> each.removeListener(listener));
    super.dispose();
  }

  @Override
  protected boolean needsRows() {
    return false;
  }

  @Override
  protected Question question(ViewState state) {
    List<ViewState> now = ViewStates.all().stream().filter(each -> !each.equals(state)).toList();
    if (!now.equals(others)) {
      others.forEach(each -> each.removeListener(listener));
      now.forEach(each -> each.addListener(listener));
      others = now;
      chooser.setItems(now.stream().map(each -> each.source().getName()).toArray(String[]::new));
    }
    if (now.isEmpty()) {
      chosen = null;
      throw new NothingToShow("Open a second trace to compare this one with.");
    }
    int index = chosen != null && now.contains(chosen) ? now.indexOf(chosen) : now.size() - 1;
    chooser.select(index);
    ViewState other = now.get(index);
    // The comparison needs both diagnoses, which are then at hand.
    for (ViewState side : List.of(state, other)) {
      Examination examination = side.examination();
      examination.begin();
      if (examination.step() != Examination.Step.DONE) {
        String name = side.source().getName();
        throw new NothingToShow(
            examination.isRunning()
                ? name + ": " + examination.step().label() + "…"
                : "The diagnosis of " + name + " has stopped. Its Findings can start it again.");
      }
    }
    return new Question(other.trace());
  }

  @Override
  protected Comparison answer(Trace after, Question question) {
    Trace before = question.before();
    return Comparison.of(before, before.everything(), after, after.everything());
  }

  @Override
  protected void show(ViewState state, Question question, Comparison comparison) {
    if (!comparison.equals(shown)) {
      shown = comparison;
      Page left = new Page();
      addRegions(left, comparison, Optional.of(state));
      regions.show(left);
      Page right = new Page();
      addRuns(right, comparison);
      runs.show(right);
    }
  }

  @Override
  protected Sheet sheet(Trace trace, Styles styles, Question question, Comparison comparison) {
    Page page = new Page();
    addRuns(page, comparison);
    addRegions(page, comparison, Optional.empty());
    return page.sheet();
  }

  private static void addRuns(Page page, Comparison comparison) {
    Comparison.Run before = comparison.before();
    Comparison.Run after = comparison.after();
    page.sentence(
        "B takes "
            + describe(after)
            + ", and A "
            + describe(before)
            + (comparison.change().isEmpty()
                ? "."
                : ": " + signed(comparison.change().getAsDouble(), Units::percent) + "."));
    page.table(
        "Efficiencies",
        Arrays.stream(EfficiencyFactor.values())
            .map(factor ->
                Row.of(
                    factor.indentedLabel(),
                    factor.of(before.efficiency()),
                    factor.of(after.efficiency())))
            .toList(),
        Column.share("A").orElse("n/a"),
        Column.share("B").orElse("n/a"));
    comparison.caveats().forEach(page::sentence);
  }

  private static String describe(Comparison.Run run) {
    return Units.seconds(run.seconds()) + " on " + Units.count(run.ranks(), "rank");
  }

  private static void addRegions(Page page, Comparison comparison, Optional<ViewState> state) {
    double most =
        comparison.regions().stream()
            .mapToDouble(row -> Math.abs(row.changeSeconds().orElse(0)))
            .max()
            .orElse(0);
    List<Row> rows = new ArrayList<>();
    for (Comparison.Row region : comparison.regions()) {
      double change = region.changeSeconds().orElse(0);
      Row row =
          Row.of(
                  region.name(),
                  seconds(region.before()),
                  seconds(region.after()),
                  region.changeSeconds(),
                  region.change())
              .withBar(Math.abs(change), most, change > 0 ? SLOWER : FASTER);
      Optional<OptionalInt> index = region.after().map(time -> OptionalInt.of(time.region()));
      rows.add(
          index.isEmpty()
              ? row
              : row.onClick(() -> state.ifPresent(front -> front.setRegion(index.get()))));
    }
    page.table(
        "Time per rank",
        rows,
        Column.time("A").orElse("none"),
        Column.time("B").orElse("none"),
        new Column("Change", "seconds", value -> signed(value, Units::seconds), ""),
        new Column("%", "share", value -> signed(value, Units::percent), ""));
  }

  private static OptionalDouble seconds(Optional<Comparison.Time> time) {
    return time.stream().mapToDouble(Comparison.Time::exclusiveSeconds).findFirst();
  }

  private static String signed(double value, DoubleFunction<String> words) {
    return (value > 0 ? "+" : value < 0 ? "−" : "") + words.apply(Math.abs(value));
  }
}
