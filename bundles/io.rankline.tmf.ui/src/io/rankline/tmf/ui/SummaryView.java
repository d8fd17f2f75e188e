package io.rankline.tmf.ui;

import io.rankline.analysis.Trace;
import io.rankline.analysis.TraceInfo;
import io.rankline.model.Problem;
import io.rankline.render.Printable;
import io.rankline.render.Units;
import io.rankline.tmf.core.RanklineAnalysis;
import java.util.List;
import java.util.Locale;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.jspecify.annotations.Nullable;

/** What the trace holds, and what is wrong with it, as text that can be copied. */
@SuppressWarnings("NullAway.Init") // The workbench has the widgets made before it uses the view.
public final class SummaryView extends ActiveTraceView {
  /** The id in plugin.xml. */
  public static final String ID = "io.rankline.views.summary";

  private static final int MARGIN = 6;

  private StyledText text;

  /** For the workbench. */
  public SummaryView() {
    super(ID);
  }

  @Override
  void create(Composite parent) {
    text = new StyledText(parent, SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
    text.setMargins(MARGIN, MARGIN, MARGIN, MARGIN);
    text.setLineSpacing(2);
    text.setAlwaysShowScrollBars(false);
    text.setCaret(null);
  }

  @Override
  void show(@Nullable ITmfTrace active) {
    List<RanklineAnalysis> analyses = RanklineAnalysis.of(active);
    text.setText(analyses.isEmpty() ? Texts.NO_TRACE : "");
    for (RanklineAnalysis analysis : analyses) {
      describe(analysis.source().queries());
    }
  }

  private void describe(Trace trace) {
    TraceInfo info = trace.info();
    line("Duration", Texts.duration(info.durationNanos()));
    line("Locations", Units.count(info.locations()));
    line("Events", Units.count(info.events()));
    line("Messages", Texts.ifRecorded(info.messages(), Units::count));
    line("Message volume", Texts.ifRecorded(info.messageBytes(), Units::bytes));
    line("Problems", info.problems().isEmpty() ? "none" : "");
    for (Problem problem : info.problems()) {
      text.append("• " + Texts.problem(problem) + ". First: " + problem.firstPlace() + "\n");
    }
    line("Format", info.format().toUpperCase(Locale.ROOT));
    line("File", info.file().toString());
    trace.definitions().properties().forEach(this::line);
    text.append("\n");
  }

  private void line(String name, String value) {
    int start = text.getCharCount();
    text.append(name + ": " + Printable.of(value) + "\n");
    text.setStyleRange(new StyleRange(start, name.length() + 1, null, null, SWT.BOLD));
  }

  @Override
  public void setFocus() {
    text.setFocus();
  }
}
