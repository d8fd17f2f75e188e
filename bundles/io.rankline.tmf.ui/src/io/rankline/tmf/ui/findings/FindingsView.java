package io.rankline.tmf.ui.findings;

import io.rankline.analysis.CallWaiting;
import io.rankline.analysis.Diagnosis;
import io.rankline.analysis.PlacedCall;
import io.rankline.analysis.RankGroup;
import io.rankline.tmf.ui.common.ActiveTraceView;
import io.rankline.tmf.ui.common.Asker;
import io.rankline.tmf.ui.common.Change;
import io.rankline.tmf.ui.common.Examination;
import io.rankline.tmf.ui.common.NothingToShow;
import io.rankline.tmf.ui.common.Sheet;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.Widgets;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/**
 * The diagnosis of the active trace, or why one of its calls waits. It stays as it is while the
 * user zooms, since a click in it zooms.
 */
@SuppressWarnings("NullAway.Init") // The workbench has the widgets made before it uses the view.
public final class FindingsView extends ActiveTraceView {
  /** The id in plugin.xml. */
  public static final String ID = "io.rankline.views.findings";

  private static final int FIRST_ROWS = 8;

  private record Shown(Styles styles, Diagnosis diagnosis, List<RankGroup> groups) {}

  private record Why(Styles styles, PlacedCall call, CallWaiting waiting) {}

  private StatusLine status;
  private PagePane pane;
  private Asker finder;
  private Asker explainer;
  private @Nullable Object shown;
  private @Nullable PlacedCall asked;
  private @Nullable CallWaiting answer;

  /** For the workbench. */
  public FindingsView() {
    super(ID);
  }

  /** Brings up the view with the reason why a call of the active trace waits. */
  public static void explainWaiting(PlacedCall call) {
    Widgets.showView(ID).ifPresent(view -> ((FindingsView) view).ask(call));
  }

  @Override
  protected void createHeader(Composite parent) {
    status = new StatusLine(parent);
  }

  @Override
  protected void create(Composite parent) {
    pane = new PagePane(parent, FIRST_ROWS);
    finder = new Asker(parent);
    explainer = new Asker(parent);
  }

  private void ask(@Nullable PlacedCall call) {
    explainer.cancel();
    asked = call;
    answer = null;
    shown = null;
    pane.show(new Page());
    pane.rewind();
    if (call != null) {
      state().ifPresent(state -> state.examination().resume());
    }
    update();
  }

  @Override
  protected void changed(Change change) {
    if (change == Change.ACTIVE_TRACE || change == Change.CLOCKS) {
      ask(null);
    }
  }

  @Override
  protected boolean needsRows() {
    return false;
  }

  @Override
  protected void refresh(ViewState state) {
    status.show(state);
    Examination examination = state.examination();
    Styles styles = state.styles(theme());
    Evidence evidence = new Evidence(state, finder, getSite().getPage());
    PlacedCall call = asked;
    if (call != null && examination.knowsWaits()) {
      showWhy(call, styles, evidence);
      return;
    }
    Diagnosis diagnosis =
        examination
            .diagnosis()
            .orElseThrow(() ->
                new NothingToShow(
                    examination
                        .stopped()
                        .orElse("Looking for lost time. The other views work meanwhile.")));
    Shown now = new Shown(styles, diagnosis, examination.groups());
    if (!now.equals(shown)) {
      shown = now;
      Page page = new Page();
      new DiagnosisWriter(page, diagnosis, styles, evidence).write(now.groups());
      pane.show(page);
    }
    showContent();
  }

  private void showWhy(PlacedCall call, Styles styles, Evidence evidence) {
    if (answer == null) {
      if (!explainer.isBusy()) {
        explain("Working…");
        explainer.ask(
            evidence.state().trace(),
            trace -> CallWaiting.of(trace, call),
            found -> {
              answer = found;
              update();
            },
            this::explain);
      }
      return;
    }
    Why now = new Why(styles, call, answer);
    if (!now.equals(shown)) {
      shown = now;
      Page page = new Page();
      page.heading(
          "Why is "
              + styles.regionName(call.call().region())
              + " on "
              + styles.locationName(call.location())
              + " waiting?");
      new ChainWriter(page, styles, evidence).write(call, now.waiting());
      page.link("Back to the findings", () -> ask(null));
      pane.show(page);
    }
    showContent();
  }

  @Override
  protected boolean isWorking() {
    Optional<Examination> examination = state().map(ViewState::examination);
    return finder.isBusy()
        || explainer.isBusy()
        || examination.filter(Examination::isRunning).isPresent();
  }

  @Override
  public Supplier<Sheet> sheet() {
    return pane.page()::sheet;
  }

  @Override
  public void setFocus() {
    if (!pane.control().setFocus()) {
      super.setFocus();
    }
  }
}
