package io.rankline.tmf.ui.profile;

import io.rankline.analysis.Bin;
import io.rankline.analysis.Durations;
import io.rankline.analysis.PlacedCall;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Sketches;
import io.rankline.analysis.Trace;
import io.rankline.model.Definitions;
import io.rankline.render.Printable;
import io.rankline.render.Units;
import io.rankline.render.charts.Histogram;
import io.rankline.tmf.ui.charts.Caption;
import io.rankline.tmf.ui.charts.ChartPane;
import io.rankline.tmf.ui.common.Actions;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.common.NothingToShow;
import io.rankline.tmf.ui.common.QueryView;
import io.rankline.tmf.ui.common.Sheet;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.ViewState;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.jface.action.IAction;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/**
 * How long the calls of the current region take, or else those of the region with the most time.
 */
@SuppressWarnings("NullAway.Init") // The workbench has the widgets made before it uses the view.
public final class HistogramView extends QueryView<HistogramView.Question, HistogramView.Answer> {
  /** The id in plugin.xml. */
  public static final String ID = "io.rankline.views.histogram";

  private static final int BINS = 48;

  record Question(Selection range, OptionalInt region, String where) {}

  record Answer(int region, Durations durations) {}

  private Caption caption;
  private ChartPane<Bin> pane;
  private RegionActions actions;
  private IAction longest;
  private @Nullable Answer shown;

  /** For the workbench. */
  public HistogramView() {
    super(ID);
  }

  @Override
  protected void create(Composite parent) {
    caption = new Caption(parent);
    pane = new ChartPane<>(parent);
    caption.above(pane.control());
    actions = new RegionActions(parent);
    longest = Actions.of("Go to Longest Call", () -> state().ifPresent(this::goToLongest));
    longest.setToolTipText("Show the longest of these calls in the timeline");
    getViewSite().getActionBars().getToolBarManager().add(longest);
    RegionActions.addMenu(
        pane.control(),
        (state, menu) -> {
          if (shown != null) {
            actions.fill(menu, state, shown.region(), Metric.INCLUSIVE);
          }
        });
  }

  private void goToLongest(ViewState state) {
    if (shown == null || explanation().isPresent()) {
      return;
    }
    if (super.isWorking()) {
      actions.goToLongest(state, state.region().orElse(shown.region()), state.focus());
    } else {
      shown.durations().longest().map(Item.OfCall::new).ifPresent(state::reveal);
    }
  }

  @Override
  protected Question question(ViewState state) {
    return new Question(state.focus(), state.region(), Caption.where(state));
  }

  @Override
  protected Optional<Question> sketch(Trace trace, Question question) {
    return Sketches.of(trace.info(), question.range())
        .map(some -> new Question(some, question.region(), question.where()));
  }

  @Override
  protected Answer answer(Trace trace, Question question) {
    int region = question.region().orElseGet(() -> busiest(trace, question));
    Durations durations = trace.durations(region, question.range(), BINS);
    if (durations.calls() == 0) {
      String name = Printable.of(trace.definitions().regions().get(region).name());
      throw new NothingToShow(
          "No call of "
              + name
              + " begins "
              + question.where()
              + ". Zoom out, or pick another region in the profile or the timeline.");
    }
    return new Answer(region, durations);
  }

  /** The region with the most exclusive time, among those that are called in the range. */
  private static int busiest(Trace trace, Question question) {
    return trace.profile(question.range()).regions().stream()
        .filter(row -> row.calls().orElse(1) > 0)
        .findFirst()
        .orElseThrow(() -> new NothingToShow("No call begins " + question.where() + "."))
        .index();
  }

  @Override
  protected void show(ViewState state, Question question, Answer answer) {
    shown = answer;
    Styles styles = state.styles(theme());
    Durations durations = answer.durations();
    PlacedCall most = durations.longest().orElseThrow();
    boolean sampled = state.definitions().unrecorded().contains(Definitions.Unrecorded.CALLS);
    caption.set(
        Caption.scope(state, question.range())
            + ": mean "
            + Units.seconds(durations.seconds() / (double) durations.calls())
            + ", longest "
            + Texts.duration(most.call().endNanos() - most.call().startNanos())
            + " on "
            + styles.locationName(most.location()));
    pane.show(Histogram.of(durations, answer.region(), sampled, styles), styles);
  }

  @Override
  protected Sheet sheet(Trace trace, Styles styles, Question question, Answer answer) {
    String name = styles.regionName(answer.region());
    return new Sheet(
        List.of("name", "from_s", "to_s", "calls"),
        answer.durations().bins().stream()
            .map(bin -> List.of(name, bin.from() / 1e9, bin.to() / 1e9, bin.count()))
            .toList());
  }

  @Override
  protected boolean isWorking() {
    return super.isWorking() || actions.isBusy();
  }
}
