package io.rankline.tmf.ui.profile;

import io.rankline.analysis.Balance;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Subject;
import io.rankline.analysis.Trace;
import io.rankline.analysis.TraceInfo;
import io.rankline.analysis.Usage;
import io.rankline.analysis.settings.RankFilter;
import io.rankline.model.Definitions;
import io.rankline.render.Printable;
import io.rankline.render.Units;
import io.rankline.tmf.ui.charts.Caption;
import io.rankline.tmf.ui.charts.Choice;
import io.rankline.tmf.ui.common.Actions;
import io.rankline.tmf.ui.common.Change;
import io.rankline.tmf.ui.common.NothingToShow;
import io.rankline.tmf.ui.common.QueryView;
import io.rankline.tmf.ui.common.Sheet;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.ViewState;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.swt.widgets.Composite;

/** The exact time by region, group, rank or location, in the selected range or else the visible. */
@SuppressWarnings("NullAway.Init") // The workbench has the widgets made before it uses the view.
public final class ProfileView extends QueryView<ProfileView.Question, ProfileView.Answer> {
  /** The id in plugin.xml. */
  public static final String ID = "io.rankline.views.profile";

  /** What a line stands for. */
  enum By {
    REGION("Region"),
    GROUP("Group"),
    RANK("Rank"),
    LOCATION("Location");

    private final String title;

    By(String title) {
      this.title = title;
    }

    boolean isPlace() {
      return this == RANK || this == LOCATION;
    }
  }

  /** Regions and groups come from one query, so both are asked for as {@link By#REGION}. */
  record Question(Selection range, By by, Subject subject, String where) {}

  sealed interface Answer {}

  private record OfRegions(Balance balance) implements Answer {}

  private record OfPlaces(List<Usage> usage) implements Answer {}

  private Choice<By> by;
  private Choice<Metric> metric;
  private Caption caption;
  private ProfileTable table;
  private RegionActions actions;

  /** The group that the user has picked since the current region changed. */
  private OptionalInt group = OptionalInt.empty();

  /** The index of the selected rank or location. */
  private int place = -1;

  /** What the table shows, which lags behind the choices while a query runs. Exports read it. */
  private volatile Shown shown = new Shown(By.REGION, Metric.EXCLUSIVE);

  private record Shown(By by, Metric metric) {}

  /** For the workbench. */
  public ProfileView() {
    super(ID);
  }

  @Override
  protected void create(Composite parent) {
    by =
        new Choice<>(
                getViewSite(),
                "Lines",
                Choice.of(By.class, each -> "By " + each.title.toLowerCase(Locale.ROOT)),
                this::relist)
            .inToolbar();
    metric = new Choice<>(getViewSite(), "Time", Choice.of(Metric.class), this::relist).inToolbar();
    caption = new Caption(parent);
    table = new ProfileTable(parent, this::picked, this::opened);
    caption.above(table.area());
    actions = new RegionActions(parent);
    RegionActions.addMenu(table.table(), this::fillMenu);
  }

  /** Lists the ranks, by their time in a region, a group or all. */
  void showRanks(Subject subject) {
    OptionalInt index = OptionalInt.of(subject.index());
    state()
        .ifPresent(state ->
            state.setRegion(subject.kind() == Subject.Kind.REGION ? index : OptionalInt.empty()));
    group = subject.kind() == Subject.Kind.GROUP ? index : OptionalInt.empty();
    by.set(by.get().isPlace() ? by.get() : By.RANK);
  }

  private void relist() {
    place = -1;
    table.orderBy(metric.get() == Metric.EXCLUSIVE ? Column.EXCLUSIVE : Column.INCLUSIVE);
    update();
  }

  @Override
  protected void changed(Change change) {
    if (change == Change.REGION || change == Change.ACTIVE_TRACE) {
      group = OptionalInt.empty();
    }
  }

  private Subject subject(ViewState state) {
    if (group.isPresent()) {
      return Subject.group(group.getAsInt());
    }
    return state.region().isPresent() ? Subject.region(state.region().getAsInt()) : Subject.ALL;
  }

  @Override
  protected Question question(ViewState state) {
    return by.get().isPlace()
        ? new Question(state.focus(), by.get(), subject(state), Caption.where(state))
        : new Question(state.focus(), By.REGION, Subject.ALL, Caption.where(state));
  }

  @Override
  protected Answer answer(Trace trace, Question question) {
    Selection range = question.range();
    NothingToShow idle = new NothingToShow("No region is open " + question.where() + ".");
    if (!question.by().isPlace()) {
      Balance balance = trace.balance(range);
      if (balance.regions().isEmpty()) {
        throw idle;
      }
      return new OfRegions(balance);
    }
    List<TraceInfo.LocationInfo> info = trace.info().perLocation();
    Selection calling =
        range.on(range.locations().stream().filter(at -> info.get(at).maxDepth() > 0).toList());
    if (calling.locations().isEmpty()) {
      throw idle;
    }
    return new OfPlaces(
        question.by() == By.RANK
            ? trace.profileByRank(calling, question.subject())
            : trace.profileByLocation(calling, question.subject()));
  }

  @Override
  protected void show(ViewState state, Question question, Answer answer) {
    Styles styles = state.styles(theme());
    boolean counted = !state.definitions().unrecorded().contains(Definitions.Unrecorded.CALLS);
    OptionalLong mostCalls =
        counted ? OptionalLong.of(state.trace().info().events() / 2) : OptionalLong.empty();
    String range = Caption.range(state, question.range());
    shown =
        new Shown(
            answer instanceof OfPlaces
                ? question.by()
                : by.get() == By.GROUP ? By.GROUP : By.REGION,
            metric.get());
    if (answer instanceof OfRegions regions) {
      int ranks = regions.balance().ranks();
      caption.set(
          range
              + ", summed over "
              + Units.count(ranks, "rank")
              + (counted ? "" : "; the trace is sampled, so it has no counts of calls"));
      table.show(
          Column.ofRegions(shown.by.title, shown.metric, mostCalls, ranks > 1),
          lines(regions.balance(), styles),
          (shown.by == By.GROUP ? group : state.region()).orElse(-1));
    } else if (answer instanceof OfPlaces places) {
      Subject subject = question.subject();
      caption.set(range + ": the time in " + name(subject, styles));
      table.show(
          Column.ofUsage(shown.by.title, subject, mostCalls),
          Line.ofUsage(places.usage(), subject, shown.metric, names(shown.by, styles), styles),
          place);
    }
  }

  private List<Line> lines(Balance balance, Styles styles) {
    return shown.by == By.GROUP
        ? Line.ofGroups(balance, shown.metric, styles)
        : Line.ofRegions(balance, shown.metric, styles);
  }

  private static IntFunction<String> names(By by, Styles styles) {
    return by == By.RANK ? styles::processName : styles::locationName;
  }

  private static String name(Subject subject, Styles styles) {
    return switch (subject.kind()) {
      case ALL -> "all regions, with bars by kind";
      case REGION -> styles.regionName(subject.index());
      case GROUP -> "the group " + Printable.of(styles.definitions().groups().get(subject.index()));
    };
  }

  private void picked(Line line) {
    int index = line.time().index();
    switch (shown.by) {
      case REGION -> {
        group = OptionalInt.empty();
        state().ifPresent(state -> state.setRegion(OptionalInt.of(index)));
      }
      case GROUP -> group = OptionalInt.of(index);
      default -> place = index;
    }
    update();
  }

  private void opened(Line line) {
    ViewState state = state().orElseThrow();
    Subject subject = subject(state);
    switch (shown.by) {
      case REGION -> showRanks(Subject.region(line.time().index()));
      case GROUP -> showRanks(Subject.group(line.time().index()));
      default -> {
        if (subject.kind() == Subject.Kind.REGION) {
          actions.goToLongest(state, subject.index(), state.focus().on(line.locations()));
        }
      }
    }
  }

  private void fillMenu(ViewState state, IMenuManager menu) {
    Line line = table.selection().orElse(null);
    if (line == null) {
      return;
    }
    int index = line.time().index();
    switch (shown.by) {
      case REGION -> actions.fill(menu, state, index, metric.get());
      case GROUP -> {
        menu.add(Actions.of("Show Time by Rank", () -> opened(line)));
        actions.fillOrder(menu, state, Subject.group(index), metric.get());
      }
      default -> fillPlaceMenu(state, menu, line);
    }
  }

  private void fillPlaceMenu(ViewState state, IMenuManager menu, Line line) {
    Subject subject = subject(state);
    if (subject.kind() == Subject.Kind.REGION) {
      menu.add(Actions.of("Go to Longest Call Here", () -> opened(line)));
    }
    if (!subject.equals(Subject.ALL)) {
      menu.add(Actions.of("Show Time in All Regions", () -> showRanks(Subject.ALL)));
    }
    actions.fillOrder(menu, state, subject, metric.get());
    String rank =
        Integer.toString(state.definitions().locations().get(line.locations().get(0)).rank());
    menu.add(new Separator());
    menu.add(
        Actions.of(
            "Show Only Rank " + rank,
            () -> state.setFilter(RankFilter.ALL.showing(RankFilter.Syntax.RANKS, rank))));
  }

  @Override
  protected Sheet sheet(Trace trace, Styles styles, Question question, Answer answer) {
    return answer instanceof OfPlaces places
        ? ProfileSheets.ofUsage(places.usage(), names(question.by(), styles), styles.definitions())
        : ProfileSheets.ofRegions(lines(((OfRegions) answer).balance(), styles));
  }

  @Override
  protected boolean isWorking() {
    return super.isWorking() || actions.isBusy();
  }

  @Override
  public void setFocus() {
    table.table().setFocus();
  }
}
