package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.Selection;
import io.rankline.render.Box;
import io.rankline.render.Plot;
import io.rankline.render.TimeAxis;
import io.rankline.tmf.ui.common.Actions;
import io.rankline.tmf.ui.common.ActiveTraceView;
import io.rankline.tmf.ui.common.Change;
import io.rankline.tmf.ui.common.NothingToShow;
import io.rankline.tmf.ui.common.Sheet;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.ViewStates;
import io.rankline.tmf.ui.common.Zoom;
import io.rankline.tmf.ui.edit.TraceBar;
import io.rankline.tmf.ui.help.StartPage;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IStatusLineManager;
import org.eclipse.jface.action.IToolBarManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.ScrollBar;
import org.eclipse.ui.IActionBars;
import org.eclipse.ui.actions.ActionFactory;

/**
 * A row for each location, with messages as arrows. It paints on a canvas of its own, because Trace
 * Compass's time graph needs a line of pixels or more for each row.
 */
@SuppressWarnings("NullAway.Init") // The workbench has the widgets made before it uses the view.
public final class TimelineView extends ActiveTraceView {
  /** The id in plugin.xml. */
  public static final String ID = "io.rankline.views.timeline";

  private static final int LEAST_PLOT = 20;

  private final Map<ViewState, Navigator> navigators = new HashMap<>();
  private final IAction fit = toggle("Fit All Rows (F)", true, this::fitted);
  private final IAction messages = toggle("Messages", true, this::update);
  private final Map<Overlay, IAction> overlays = new LinkedHashMap<>();
  private TimelineCanvas canvas;
  private FrameMaker frames;
  private Finder finder;
  private DepthChooser depth;
  private TimelineMenu menu;
  private Mouse mouse;
  private boolean revealPending;

  /** For the workbench. */
  public TimelineView() {
    super(ID);
  }

  @Override
  protected void createBanner(Composite parent) {
    Composite tools = new TraceBar(parent).tools();
    IStatusLineManager status = getViewSite().getActionBars().getStatusLineManager();
    finder = new Finder(tools, this::update, words -> status.setMessage(Texts.inLabel(words)));
    depth = new DepthChooser(tools);
  }

  @Override
  protected void createStartPage(Composite parent) {
    StartPage.create(parent);
  }

  @Override
  protected void create(Composite parent) {
    canvas = new TimelineCanvas(parent);
    frames = new FrameMaker(canvas, this::show, this::failed);
    menu = new TimelineMenu(canvas, finder);
    mouse = new Mouse(canvas, this::navigator, menu);
    canvas.addListener(
        SWT.KeyDown,
        event ->
            navigator()
                .ifPresent(to ->
                    canvas.frame().ifPresent(frame -> Keys.handle(event, to, frame, finder))));
    canvas.addListener(SWT.Traverse, event -> event.doit = event.character == SWT.TAB);
    ScrollBar bar = canvas.getVerticalBar();
    bar.addListener(
        SWT.Selection,
        _ -> navigator().ifPresent(to -> to.changeRows(rows -> rows.scrollTo(bar.getSelection()))));
    fill(getViewSite().getActionBars());
  }

  private void fill(IActionBars bars) {
    IToolBarManager tools = bars.getToolBarManager();
    tools.add(
        Actions.of(
            "Show the Whole Run (Home)",
            "whole-run",
            () -> navigator().ifPresent(to -> to.jumps().toAll())));
    tools.add(
        Actions.of(
            "Zoom In (+)", "zoom-in", () -> state().ifPresent(state -> Zoom.by(state, 0.5))));
    tools.add(
        Actions.of(
            "Zoom Out (-)", "zoom-out", () -> state().ifPresent(state -> Zoom.by(state, 2))));
    fit.setImageDescriptor(Actions.icon("fit-rows"));
    tools.add(fit);
    messages.setImageDescriptor(Actions.icon("arrows"));
    tools.add(messages);
    bars.getMenuManager().add(messages);
    for (Overlay overlay : Overlay.ALL) {
      IAction action = toggle(overlay.name(), overlay.shownAtFirst(), this::update);
      overlays.put(overlay, action);
      bars.getMenuManager().add(action);
    }
    tools.add(switchOf(Overlay.WAITING, "waiting"));
    tools.add(switchOf(Overlay.CRITICAL_PATH, "critical-path"));
    bars.getMenuManager().add(new Separator());
    bars.setGlobalActionHandler(ActionFactory.FIND.getId(), Actions.of("Find", finder::focus));
  }

  private static IAction toggle(String text, boolean checked, Runnable run) {
    IAction action = Actions.of(text, run);
    action.setChecked(checked);
    return action;
  }

  private IAction switchOf(Overlay overlay, String icon) {
    IAction action = Objects.requireNonNull(overlays.get(overlay));
    action.setImageDescriptor(Actions.icon(icon));
    return action;
  }

  /** Switches that overlay on. */
  public void showCriticalPath() {
    Objects.requireNonNull(overlays.get(Overlay.CRITICAL_PATH)).setChecked(true);
    update();
  }

  private void fitted() {
    navigator().ifPresent(to -> to.changeRows(rows -> rows.setFitted(fit.isChecked())));
  }

  private Optional<Navigator> navigator() {
    return state().map(navigators::get);
  }

  @Override
  protected void changed(Change change) {
    revealPending |= change == Change.REVEAL;
    if (change == Change.ACTIVE_TRACE) {
      navigators.keySet().retainAll(ViewStates.all());
      revealPending = false;
      rest();
    }
  }

  @Override
  protected void refresh(ViewState state) {
    Navigator navigator =
        navigators.computeIfAbsent(state, _ -> new Navigator(state, canvas, this::update));
    RowWindow window = navigator.window();
    Styles styles = navigator.styles();
    int height = canvas.getParent().getParent().getSize().y;
    window.follow(
        state,
        styles,
        Math.max(LEAST_PLOT, height - Scene.MARGIN - TimeAxis.HEIGHT - Frame.FOOTER));
    if (window.shown().isEmpty()) {
      throw new NothingToShow("The shown locations hold only counters.");
    }
    if (revealPending) {
      window.reveal(state.revealedRow(), state, styles);
      revealPending = false;
    }
    fit.setChecked(window.isFitted());
    depth.follow(state);
    ScrollBar bar = canvas.getVerticalBar();
    bar.setVisible(window.page() < window.total());
    bar.setValues(window.first(), 0, window.total(), window.page(), 1, window.page());

    int width = canvas.getParent().getParent().getSize().x;
    int left = Math.min(width / 4, window.labelWidth(styles)) + 2 * Scene.MARGIN;
    int right = width - Scene.MARGIN - (bar.getVisible() ? bar.getSize().x : 0);
    RowLayout layout = window.layout();
    Box plot = new Box(left, Scene.MARGIN, Math.max(LEAST_PLOT, right - left), layout.height());
    Selection visible = state.visible();
    frames.ask(
        new Scene(
            state.trace(),
            new TimeAxis(visible, plot),
            new Point(plot.right() + Scene.MARGIN, plot.bottom() + TimeAxis.HEIGHT + Frame.FOOTER),
            layout,
            window.shown().size(),
            new SearchLook(styles, Set.copyOf(finder.matches(styles))),
            state.depth(),
            messages.isChecked(),
            overlays.entrySet().stream()
                .filter(entry -> entry.getValue().isChecked())
                .map(Map.Entry::getKey)
                .filter(overlay -> !overlay.needsWaits() || state.examination().knowsWaits())
                .toList()),
        visible.equals(state.everything()));
    if (canvas.frame().isPresent()) {
      showContent();
    } else if (frames.isBusy()) {
      explain("Working…");
    }
  }

  private void show(Frame frame) {
    canvas.show(state().orElseThrow(), frame);
    showContent();
  }

  /** Drops the last frame, or else the next refresh would show it in place of the reason. */
  private void failed(String why) {
    canvas.clear();
    explain(why);
  }

  @Override
  protected void rest() {
    frames.rest();
    canvas.clear();
  }

  @Override
  protected boolean isWorking() {
    return frames.isBusy() || finder.isBusy() || mouse.isBusy() || menu.isBusy();
  }

  @Override
  protected Supplier<Sheet> sheet() {
    Frame frame = canvas.frame().orElseThrow();
    return () -> SpanSheet.of(frame);
  }

  @Override
  public void setFocus() {
    if (!canvas.setFocus()) {
      super.setFocus();
    }
  }

  /** Where the times and the rows lie on the canvas, once there is a picture. */
  public Optional<Plot> plot() {
    return canvas.frame().map(Frame::plot);
  }

  /** The notes under the picture, such as "8 messages". */
  public String notes() {
    return canvas.frame().map(Frame::notes).orElse("");
  }
}
