package io.rankline.tmf.ui;

import io.rankline.analysis.Trace;
import io.rankline.analysis.TraceInfo;
import io.rankline.model.Problem;
import io.rankline.render.Printable;
import io.rankline.render.Units;
import io.rankline.tmf.ui.common.ActiveTraceView;
import io.rankline.tmf.ui.common.Change;
import io.rankline.tmf.ui.common.Sheet;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.ViewState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** What the trace holds, and what is wrong with it, as text that can be copied. */
@SuppressWarnings("NullAway.Init") // The workbench has the widgets made before it uses the view.
public final class SummaryView extends ActiveTraceView {
  /** The id in plugin.xml. */
  public static final String ID = "io.rankline.views.summary";

  private static final int MARGIN = 6;

  private final List<List<String>> facts = new ArrayList<>();
  private StyledText text;
  private @Nullable ViewState described;

  /** For the workbench. */
  public SummaryView() {
    super(ID);
  }

  @Override
  protected void create(Composite parent) {
    text = new StyledText(parent, SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
    text.setMargins(MARGIN, MARGIN, MARGIN, MARGIN);
    text.setLineSpacing(2);
    text.setAlwaysShowScrollBars(false);
    text.setCaret(null);
  }

  @Override
  protected void refresh(ViewState state) {
    if (state != described) {
      described = state;
      facts.clear();
      text.setText("");
      describe(state.trace());
    }
    showContent();
  }

  @Override
  protected void changed(Change change) {
    if (follows(change)) {
      described = null;
    }
  }

  @Override
  protected boolean follows(Change change) {
    return change == Change.ACTIVE_TRACE;
  }

  @Override
  protected boolean needsRows() {
    return false;
  }

  @Override
  protected Supplier<Sheet> sheet() {
    Sheet sheet = new Sheet(List.of("name", "value"), List.copyOf(facts));
    return () -> sheet;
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
      String said = Printable.of(Texts.problem(problem) + ". First: " + problem.firstPlace());
      facts.add(List.of("Problem", said));
      text.append("• " + said + "\n");
    }
    line("Format", info.format().toUpperCase(Locale.ROOT));
    line("File", info.file().toString());
    trace.definitions().properties().forEach(this::line);
    text.append("\n");
  }

  private void line(String name, String value) {
    facts.add(List.of(name, value));
    int start = text.getCharCount();
    String title = Printable.of(name) + ":";
    text.append(title + " " + Printable.of(value) + "\n");
    text.setStyleRange(new StyleRange(start, title.length(), null, null, SWT.BOLD));
  }

  @Override
  public void setFocus() {
    text.setFocus();
  }
}
