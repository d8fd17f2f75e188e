package io.rankline.tmf.ui.counters;

import io.rankline.analysis.CounterGrid;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.analysis.TraceInfo;
import io.rankline.model.Counter;
import io.rankline.render.Printable;
import io.rankline.render.Units;
import io.rankline.render.charts.Chart;
import io.rankline.render.charts.CounterChart;
import io.rankline.render.charts.CounterChart.Fold;
import io.rankline.render.charts.CounterChart.Parts;
import io.rankline.tmf.ui.charts.Caption;
import io.rankline.tmf.ui.charts.ChartPane;
import io.rankline.tmf.ui.charts.Choice;
import io.rankline.tmf.ui.common.Change;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.common.NothingToShow;
import io.rankline.tmf.ui.common.QueryView;
import io.rankline.tmf.ui.common.Sheet;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.Zoom;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.jspecify.annotations.Nullable;

/** One counter over the visible range, as lines and as a heat map across the locations. */
@SuppressWarnings("NullAway.Init") // The workbench has the widgets made before it uses the view.
public final class CountersView extends QueryView<CountersView.Question, CountersView.Answer> {
  /** The id in plugin.xml. */
  public static final String ID = "io.rankline.views.counters";

  /** A grid's time goes with its locations times its cells, so many locations get wider cells. */
  private static final int MOST_LOCATION_CELLS = 1 << 20;

  private static final Map<Integer, String> NONE = Map.of(-1, "No counter");

  record Question(
      int counter, Selection visible, Optional<Selection> selected, int cells, int rows) {}

  /** The means are over all locations, and NaN where no sample speaks of the range. */
  record Answer(CounterGrid grid, double visibleMean, double selectedMean) {}

  private Choice<Integer> counter;
  private Choice<Parts> parts;
  private Choice<Fold> fold;
  private Caption caption;
  private ChartPane<CounterChart.Point> pane;

  /** The location that was last clicked, here or in the timeline, or -1. */
  private int marked = -1;

  /** For the workbench. */
  public CountersView() {
    super(ID);
  }

  @Override
  protected void create(Composite parent) {
    counter = new Choice<>(getViewSite(), "Counter", NONE, this::update).inToolbar();
    parts = new Choice<>(getViewSite(), "Show", Choice.of(Parts.class), this::update).inMenu();
    fold =
        new Choice<>(
                getViewSite(), "Of Locations in One Row, Show", Choice.of(Fold.class), this::update)
            .inMenu();
    caption = new Caption(parent);
    pane = new ChartPane<>(parent);
    caption.above(pane.control());
    pane.onClick(this::clicked);
    pane.onDrag((from, to) -> state().ifPresent(state -> state.select(from.nanos(), to.nanos())));
    pane.onEscape(() -> state().ifPresent(ViewState::clearSelection));
    pane.control().addListener(SWT.MouseVerticalWheel, this::wheeled);
  }

  private void clicked(CounterChart.Point point) {
    marked = point.locations().isEmpty() ? -1 : point.locations().get(0);
    state().ifPresent(state -> state.select(point.nanos(), point.nanos()));
  }

  private void wheeled(Event event) {
    ViewState state = state().orElse(null);
    Chart.Spot<CounterChart.Point> spot = pane.at(event.x, event.y).orElse(null);
    if (state == null || spot == null || event.count == 0) {
      return;
    }
    if ((event.stateMask & SWT.SHIFT) != 0) {
      Zoom.move(state, -Math.signum(event.count) / 8);
    } else {
      Selection visible = state.visible();
      long at = Math.max(visible.fromNanos(), Math.min(visible.toNanos(), spot.item().nanos()));
      Zoom.around(state, at, event.count > 0 ? 1 / Zoom.STEP : Zoom.STEP);
    }
  }

  @Override
  protected void changed(Change change) {
    if (change == Change.ACTIVE_TRACE || change == Change.ITEM) {
      marked = state().flatMap(ViewState::item).map(Item::location).orElse(-1);
    }
  }

  @Override
  protected Question question(ViewState state) {
    Map<Integer, String> recorded = new TreeMap<>();
    List<Counter> counters = state.definitions().counters();
    for (TraceInfo.LocationInfo location : state.trace().info().perLocation()) {
      location
          .counters()
          .forEach(at -> recorded.computeIfAbsent(at, _ -> Printable.of(counters.get(at).name())));
    }
    counter.offer(recorded.isEmpty() ? NONE : recorded);

    if (recorded.isEmpty()) {
      throw new NothingToShow("This trace records no counters.");
    }
    Selection visible = state.visible();
    Point size = content().getSize();
    return new Question(
        counter.get(),
        visible,
        state.selected(),
        Math.min(
            CounterChart.mostCells(size.x),
            Math.max(256, MOST_LOCATION_CELLS / visible.locations().size())),
        CounterChart.mostRows(parts.get(), size.y - Caption.HEIGHT));
  }

  @Override
  protected Answer answer(Trace trace, Question question) {
    int index = question.counter();
    CounterGrid grid =
        trace.counterGrid(index, question.visible(), question.cells(), question.rows());
    if (Double.isNaN(grid.most())) {
      String name = Printable.of(trace.definitions().counters().get(index).name());
      throw new NothingToShow(
          grid.height() == 0
              ? "None of the shown locations records " + name + "."
              : "No sample of " + name + " speaks of the visible range.");
    }
    Function<Selection, Double> mean = range -> trace.counterGrid(index, range, 1, 1).meanOfAll(0);
    return question
        .selected()
        .map(selected -> new Answer(grid, mean.apply(question.visible()), mean.apply(selected)))
        .orElse(new Answer(grid, Double.NaN, Double.NaN));
  }

  @Override
  protected void show(ViewState state, Question question, Answer answer) {
    Counter shown = state.definitions().counters().get(question.counter());
    CounterGrid grid = answer.grid();
    int locations = IntStream.range(0, grid.height()).map(row -> grid.locations(row).size()).sum();

    caption.set(
        question.selected().isPresent()
            ? ("Mean " + CounterChart.unit(shown)).strip()
                + ": "
                + CounterChart.figure(answer.selectedMean())
                + " in the selected range, "
                + CounterChart.figure(answer.visibleMean())
                + " in the visible one"
            : Caption.range(state, question.visible())
                + ", "
                + Units.count(locations, "location")
                + (grid.isFolded() ? " in " + Units.count(grid.height(), "row") : ""));
    CounterChart.Style style =
        new CounterChart.Style(parts.get(), fold.get(), marked, question.selected());
    pane.show(new CounterChart(shown, grid, question.visible(), style), state.styles(theme()));
  }

  /** Each cell of each location, also where the heat map folds them. */
  @Override
  protected Sheet sheet(Trace trace, Styles styles, Question question, Answer answer) {
    Selection range = question.visible();
    int cells = question.cells();
    CounterGrid grid =
        trace.counterGrid(question.counter(), range, cells, range.locations().size());
    Counter shown = trace.definitions().counters().get(question.counter());
    Iterable<List<@Nullable Object>> rows =
        () ->
            IntStream.range(0, grid.height() * cells)
                .filter(at -> Double.isFinite(grid.value(at / cells, at % cells)))
                .mapToObj(at ->
                    Sheet.row(
                        shown.name(),
                        styles.locationName(grid.locations(at / cells).get(0)),
                        grid.isRate(),
                        shown.unit(),
                        range.border(at % cells, cells) / 1e9,
                        range.border(at % cells + 1, cells) / 1e9,
                        grid.value(at / cells, at % cells)))
                .iterator();
    return new Sheet(List.of("name", "location", "rate", "unit", "from_s", "to_s", "mean"), rows);
  }
}
