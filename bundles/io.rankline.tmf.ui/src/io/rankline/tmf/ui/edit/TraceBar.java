package io.rankline.tmf.ui.edit;

import io.rankline.analysis.settings.LegendEdits;
import io.rankline.analysis.settings.RankFilter;
import io.rankline.model.Problem;
import io.rankline.remote.RemoteTrace;
import io.rankline.render.Units;
import io.rankline.tmf.ui.Commands;
import io.rankline.tmf.ui.SummaryView;
import io.rankline.tmf.ui.common.Change;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.ViewStates;
import io.rankline.tmf.ui.common.Widgets;
import io.rankline.tmf.ui.findings.ClockNotice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Text;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.ui.ISharedImages;
import org.eclipse.ui.PlatformUI;

/** The lines above the timeline: which trace and ranks are shown, unsaved edits, and problems. */
public final class TraceBar {
  private final Composite bar;
  private final Combo traces;
  private final Text ranks;
  private final Link status;
  private final Composite tools;
  private final CLabel problems;
  private List<ViewState> members = List.of();

  /** The parent has a {@code GridLayout}. The bar takes no room while no trace is open. */
  public TraceBar(Composite parent) {
    bar = new Composite(parent, SWT.NONE);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(bar);
    GridLayoutFactory.fillDefaults().margins(4, 2).spacing(0, 0).applyTo(bar);
    Composite line = new Composite(bar, SWT.NONE);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(line);
    GridLayoutFactory.fillDefaults().numColumns(4).spacing(8, 0).applyTo(line);
    traces = new Combo(line, SWT.READ_ONLY);
    traces.setToolTipText("The trace of the experiment that the views show");
    GridDataFactory.swtDefaults().hint(220, SWT.DEFAULT).applyTo(traces);
    traces.addListener(
        SWT.Selection, _ -> ViewStates.choose(members.get(traces.getSelectionIndex())));
    ranks = new Text(line, SWT.SEARCH | SWT.ICON_CANCEL);
    ranks.setToolTipText("Type ranks or a part of a name, and press Enter");
    GridDataFactory.swtDefaults().hint(220, SWT.DEFAULT).applyTo(ranks);
    ranks.addListener(SWT.DefaultSelection, _ -> filter());
    status = new Link(line, SWT.NONE);
    GridDataFactory.swtDefaults().align(SWT.FILL, SWT.CENTER).grab(true, false).applyTo(status);
    status.addListener(SWT.Selection, event -> Commands.run(event.text));
    tools = new Composite(line, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(3).spacing(4, 0).applyTo(tools);
    new ClockNotice(bar);
    problems = new CLabel(bar, SWT.NONE);
    problems.setImage(
        PlatformUI.getWorkbench().getSharedImages().getImage(ISharedImages.IMG_OBJS_WARN_TSK));
    problems.setCursor(parent.getDisplay().getSystemCursor(SWT.CURSOR_HAND));
    problems.addListener(SWT.MouseUp, _ -> Widgets.showView(SummaryView.ID));
    GridDataFactory.fillDefaults().grab(true, false).applyTo(problems);

    Consumer<Change> listener = this::changed;
    ViewStates.addListener(listener);
    bar.addListener(SWT.Dispose, _ -> ViewStates.removeListener(listener));
    changed(Change.ACTIVE_TRACE);
  }

  /** Room for three of the timeline's own controls, at the end of the first line. */
  public Composite tools() {
    return tools;
  }

  private void filter() {
    ViewStates.active().ifPresent(state -> state.setFilter(RankFilter.typed(ranks.getText())));
  }

  private void changed(Change change) {
    Optional<ViewState> active = ViewStates.active();
    if (change == Change.ACTIVE_TRACE) {
      Widgets.setShown(bar, active.isPresent());
      active.ifPresent(this::showTrace);
    }
    if (change == Change.ACTIVE_TRACE || change == Change.ROWS) {
      active.ifPresent(this::showFilter);
    }
    if (Set.of(Change.ACTIVE_TRACE, Change.ROWS, Change.LEGEND, Change.CLOCKS).contains(change)) {
      active.ifPresent(this::showEdits);
    }
  }

  private void showTrace(ViewState state) {
    members = ViewStates.of(TmfTraceManager.getInstance().getActiveTrace());
    traces.setItems(members.stream().map(each -> each.source().getName()).toArray(String[]::new));
    traces.select(members.indexOf(state));
    Widgets.setShown(traces, members.size() > 1);
    List<Problem> found = state.trace().info().problems();
    problems.setText(
        found.stream()
            .map(Texts::problem)
            .collect(
                Collectors.joining(" · ", "Problems in this trace: ", ". Click to see where.")));
    Widgets.setShown(problems, !found.isEmpty());
  }

  private void showFilter(ViewState state) {
    List<RankFilter.Rule> rules = state.filter().rules();
    String typed = rules.size() == 1 ? rules.get(0).text() : "";
    boolean fits = RankFilter.typed(typed).equals(state.filter());
    ranks.setText(fits ? typed : "");
    ranks.setMessage(fits ? "Ranks, as 0-63:2, or a name" : Units.count(rules.size(), "rule"));
  }

  private void showEdits(ViewState state) {
    int all = state.definitions().locations().size();
    int shown = state.everything().locations().size();
    List<String> parts = new ArrayList<>();
    if (state.source().remote().flatMap(RemoteTrace::loss).isPresent()) {
      parts.add("● The link is lost; your edits are kept" + Texts.link("reconnect", "Reconnect"));
    }
    parts.add(
        (shown == all ? "" : Units.count(shown) + " of ")
            + Units.count(all, "location")
            + Texts.link("filter", "Filter..."));
    long hidden =
        state.legend().edits().edits().values().stream().filter(LegendEdits.Edit::hidden).count();
    if (hidden > 0) {
      parts.add(Units.count(hidden) + " hidden" + Texts.link("legend", "Legend"));
    }
    int clocks = state.clocks().changed().size();
    if (state.clockEdits().areUnsaved()) {
      parts.add(
          "● "
              + Units.count(clocks, "clock")
              + " edited, unsaved"
              + Texts.link("clocks", "Edit...")
              + Texts.link("saveAs", "Save As..."));
    } else if (clocks > 0) {
      parts.add(Units.count(clocks, "clock") + " edited" + Texts.link("clocks", "Edit..."));
    }
    status.setText(String.join("      ", parts));
    status.requestLayout();
  }
}
