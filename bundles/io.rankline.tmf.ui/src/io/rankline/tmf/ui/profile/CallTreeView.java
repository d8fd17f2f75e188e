package io.rankline.tmf.ui.profile;

import io.rankline.analysis.CallTree;
import io.rankline.analysis.CallTree.Node;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Sketches;
import io.rankline.analysis.Trace;
import io.rankline.render.Units;
import io.rankline.render.charts.Chart;
import io.rankline.render.charts.FlameChart;
import io.rankline.tmf.ui.charts.Caption;
import io.rankline.tmf.ui.charts.ChartPane;
import io.rankline.tmf.ui.charts.Choice;
import io.rankline.tmf.ui.common.Actions;
import io.rankline.tmf.ui.common.Change;
import io.rankline.tmf.ui.common.NothingToShow;
import io.rankline.tmf.ui.common.QueryView;
import io.rankline.tmf.ui.common.Sheet;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.ViewState;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.custom.StackLayout;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.jspecify.annotations.Nullable;

/** The time by call path, as a flame graph or as a table. */
@SuppressWarnings("NullAway.Init") // The workbench has the widgets made before it uses the view.
public final class CallTreeView extends QueryView<CallTreeView.Question, CallTree> {
  /** The id in plugin.xml. */
  public static final String ID = "io.rankline.views.calltree";

  private static final int MOST_NODES = 10_000;

  record Question(Selection range, String where) {}

  private enum Form {
    FLAME_GRAPH,
    TREE
  }

  private final StackLayout forms = new StackLayout();
  private Choice<Form> form;
  private Caption caption;
  private ScrolledComposite scrolled;
  private ChartPane<Node> flames;
  private PathTree table;
  private RegionActions actions;
  private IAction zoomOut;
  private @Nullable CallTree shown;

  /** The regions on the way to the frame that takes the flame graph's whole width. */
  private List<Integer> focus = List.of();

  private Optional<Node> underMenu = Optional.empty();

  /** For the workbench. */
  public CallTreeView() {
    super(ID);
  }

  @Override
  protected void create(Composite parent) {
    form = new Choice<>(getViewSite(), "Show", Choice.of(Form.class), this::update).inToolbar();
    zoomOut = Actions.of("Zoom Out", "zoom-out", () -> focusOn(List.of()));
    zoomOut.setToolTipText("Show the whole flame graph again (Esc)");
    getViewSite().getActionBars().getToolBarManager().add(zoomOut);
    caption = new Caption(parent);
    Composite body = new Composite(parent, SWT.NONE);
    body.setLayout(forms);
    caption.above(body);
    actions = new RegionActions(parent);

    scrolled = new ScrolledComposite(body, SWT.V_SCROLL);
    flames = new ChartPane<>(scrolled);
    scrolled.setContent(flames.control());
    scrolled.setExpandHorizontal(true);
    scrolled.setExpandVertical(true);
    scrolled.getVerticalBar().setIncrement(20);
    flames.onClick(this::clicked);
    flames.onEscape(zoomOut::run);
    flames.control().addListener(SWT.MenuDetect, this::menuAt);
    RegionActions.addMenu(flames.control(), (state, menu) -> fillMenu(menu, state, underMenu));

    table = new PathTree(body, this::pick);
    RegionActions.addMenu(
        table.widget(), (state, menu) -> fillMenu(menu, state, table.selection()));
  }

  private void menuAt(Event event) {
    Point at = flames.control().toControl(event.x, event.y);
    underMenu = flames.at(at.x, at.y).map(Chart.Spot::item);
  }

  private void fillMenu(IMenuManager menu, ViewState state, Optional<Node> node) {
    node.ifPresent(any -> actions.fill(menu, state, any.region(), Metric.INCLUSIVE));
  }

  private void clicked(Node node) {
    pick(node.region());
    focusOn(PathTree.path(Objects.requireNonNull(shown), node.index()));
  }

  private void pick(int region) {
    state().ifPresent(state -> state.setRegion(OptionalInt.of(region)));
  }

  private void focusOn(List<Integer> path) {
    focus = path;
    update();
  }

  /** The node of the focus, or of its nearest caller that has time in this tree. */
  private int focusIn(CallTree tree) {
    int at = CallTree.ROOT;
    for (int region : focus) {
      Optional<Node> callee =
          tree.children(at).stream()
              .filter(node -> node.region() == region && node.inclusiveSeconds() > 0)
              .findFirst();
      if (callee.isEmpty()) {
        break;
      }
      at = callee.get().index();
    }
    return at;
  }

  @Override
  protected void changed(Change change) {
    if (change == Change.ACTIVE_TRACE) {
      focus = List.of();
      table.forget();
    }
  }

  @Override
  protected Question question(ViewState state) {
    return new Question(state.focus(), Caption.where(state));
  }

  @Override
  protected Optional<Question> sketch(Trace trace, Question question) {
    return Sketches.of(trace.info(), question.range())
        .map(some -> new Question(some, question.where()));
  }

  @Override
  protected CallTree answer(Trace trace, Question question) {
    CallTree tree = trace.callTree(question.range(), MOST_NODES);
    if (tree.seconds() == 0) {
      throw new NothingToShow("No region is open " + question.where() + ".");
    }
    return tree;
  }

  @Override
  protected void show(ViewState state, Question question, CallTree tree) {
    shown = tree;
    Styles styles = state.styles(theme());
    caption.set(
        Caption.scope(state, question.range())
            + (tree.isComplete()
                ? ""
                : "; the " + Units.count(tree.nodes().size(), "path") + " with the most time"));
    boolean asTable = form.get() == Form.TREE;
    zoomOut.setEnabled(!asTable && !focus.isEmpty());
    forms.topControl = asTable ? table.area() : scrolled;
    scrolled.getParent().layout();
    if (asTable) {
      table.show(tree, styles);
    } else {
      FlameChart chart = new FlameChart(tree, focusIn(tree), state.region().orElse(-1));
      scrolled.setMinHeight(chart.height());
      flames.show(chart, styles);
    }
  }

  @Override
  protected Sheet sheet(Trace trace, Styles styles, Question question, CallTree tree) {
    return new Sheet(
        List.of(
            "id", "parent", "depth", "inclusive_s", "exclusive_s", "omitted_s", "calls", "name"),
        tree.nodes().stream()
            .map(node ->
                Sheet.row(
                    node.index(),
                    node.parent() == CallTree.ROOT ? OptionalLong.empty() : node.parent(),
                    node.depth(),
                    node.inclusiveSeconds(),
                    node.exclusiveSeconds(),
                    node.omittedSeconds(),
                    node.calls(),
                    styles.regionName(node.region())))
            .toList());
  }

  @Override
  protected boolean isWorking() {
    return super.isWorking() || actions.isBusy();
  }
}
