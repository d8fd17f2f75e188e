package io.rankline.tmf.ui;

import io.rankline.analysis.Profile;
import io.rankline.model.Region;
import io.rankline.render.Printable;
import io.rankline.tmf.core.RanklineAnalysis;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.tracecompass.tmf.core.signal.TmfSelectionRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalHandler;
import org.eclipse.tracecompass.tmf.core.signal.TmfWindowRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceContext;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.jspecify.annotations.Nullable;

/** The exact time by region in the selected range, or else in the visible one. */
@SuppressWarnings("NullAway.Init") // The workbench has the widgets made before it uses the view.
public final class ProfileView extends ActiveTraceView {
  /** The id in plugin.xml. */
  public static final String ID = "io.rankline.views.profile";

  private record Question(List<RanklineAnalysis> analyses, long from, long to, String rangeName) {}

  private CLabel heading;
  private ProfileTable table;
  private @Nullable Query latest;

  /** For the workbench. */
  public ProfileView() {
    super(ID);
  }

  @Override
  void create(Composite parent) {
    Composite area = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(area);
    heading = new CLabel(area, SWT.NONE);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(heading);
    table = new ProfileTable(area);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(table.control());
  }

  @TmfSignalHandler
  public void selectionChanged(TmfSelectionRangeUpdatedSignal signal) {
    update();
  }

  @TmfSignalHandler
  public void windowChanged(TmfWindowRangeUpdatedSignal signal) {
    update();
  }

  @Override
  void show(@Nullable ITmfTrace active) {
    List<RanklineAnalysis> analyses = RanklineAnalysis.of(active);
    if (active == null || analyses.isEmpty()) {
      cancelQuery();
      heading.setText(Texts.NO_TRACE);
      table.show(List.of());
      return;
    }
    TmfTraceContext context = TmfTraceManager.getInstance().getTraceContext(active);
    TmfTimeRange selection = context.getSelectionRange();
    boolean selected = !selection.getStartTime().equals(selection.getEndTime());
    TmfTimeRange range = selected ? selection : context.getWindowRange();
    Question question =
        new Question(
            analyses,
            range.getStartTime().toNanos(),
            range.getEndTime().toNanos(),
            selected ? "Selected range" : "Visible range");
    if (latest == null || !latest.question.equals(question)) {
      cancelQuery();
      latest = new Query(question);
      latest.schedule();
    }
  }

  private void cancelQuery() {
    if (latest != null) {
      latest.cancel();
      latest = null;
    }
  }

  @Override
  public void setFocus() {
    table.control().setFocus();
  }

  @Override
  public void dispose() {
    cancelQuery();
    super.dispose();
  }

  private final class Query extends Job {
    private final Question question;

    Query(Question question) {
      super("Profiling");
      this.question = question;
      setSystem(true);
    }

    @Override
    protected IStatus run(IProgressMonitor monitor) {
      List<ProfileTable.Line> lines = new ArrayList<>();
      try {
        for (RanklineAnalysis analysis : question.analyses()) {
          Profile profile = analysis.profile(question.from(), question.to(), monitor);
          List<Region> regions = analysis.source().queries().definitions().regions();
          String suffix =
              question.analyses().size() > 1 ? " in " + analysis.source().getName() : "";
          double total = profile.seconds();
          for (Profile.Row row : profile.regions()) {
            double share = total > 0 ? row.exclusiveSeconds() / total : 0;
            lines.add(
                new ProfileTable.Line(
                    Printable.of(row.name()) + suffix, regions.get(row.index()), row, share));
          }
        }
      } catch (CancellationException stale) {
        return Status.CANCEL_STATUS;
      }
      onUiThread(() -> publish(lines));
      return Status.OK_STATUS;
    }

    private void publish(List<ProfileTable.Line> lines) {
      if (latest != this) {
        return;
      }
      heading.setText(
          question.rangeName()
              + ": "
              + Texts.duration(Math.abs(question.to() - question.from()))
              + (lines.isEmpty() ? ", in which no region is open" : ", summed over all locations"));
      table.show(lines);
    }
  }
}
