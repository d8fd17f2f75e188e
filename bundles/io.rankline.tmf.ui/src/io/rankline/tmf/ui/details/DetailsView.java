package io.rankline.tmf.ui.details;

import io.rankline.analysis.Trace;
import io.rankline.tmf.ui.common.Colors;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.common.NothingToShow;
import io.rankline.tmf.ui.common.QueryView;
import io.rankline.tmf.ui.common.Sheet;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.Theme;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.timeline.Wording;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** Shows the picked item as text that can be copied, with links. */
@SuppressWarnings("NullAway.Init") // The workbench has the widgets made before it uses the view.
public final class DetailsView extends QueryView<DetailsView.Question, Details> {
  /** The id in plugin.xml. */
  public static final String ID = "io.rankline.views.details";

  private static final int MARGIN = 10;

  record Question(Item item, Wording wording) {}

  private StyledText text;
  private @Nullable Details shown;

  /** For the workbench. */
  public DetailsView() {
    super(ID);
  }

  @Override
  protected void create(Composite parent) {
    text = new StyledText(parent, SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
    text.setAlwaysShowScrollBars(false);
    text.setMargins(MARGIN, MARGIN, MARGIN, MARGIN);
    text.setLineSpacing(2);
    text.addListener(
        SWT.MouseUp,
        event -> {
          if (event.button == 1 && text.getSelectionCount() == 0) {
            follow(text.getOffsetAtPoint(new Point(event.x, event.y)));
          }
        });
    text.addListener(
        SWT.KeyDown,
        event -> {
          if (event.character == SWT.CR) {
            int line = text.getLineAtOffset(text.getCaretOffset());
            follow(text.getOffsetAtLine(line) + text.getLine(line).length());
          }
        });
  }

  @Override
  protected Question question(ViewState state) {
    Item item =
        state
            .item()
            .orElseThrow(
                () -> new NothingToShow("Click a call, a message or an event in the timeline."));
    return new Question(item, Wording.of(state, theme()));
  }

  @Override
  protected Details answer(Trace trace, Question question) {
    return DetailsQuery.of(trace, question.item(), question.wording());
  }

  @Override
  protected void show(ViewState state, Question question, Details details) {
    if (details == shown) {
      return;
    }
    shown = details;
    Theme theme = theme();
    StringBuilder all = new StringBuilder(details.title());
    List<StyleRange> ranges = new ArrayList<>();
    ranges.add(new StyleRange(0, all.length(), null, null, SWT.BOLD));
    GC gc = new GC(text);
    int widest = 0;
    for (Details.Fact fact : details.facts()) {
      all.append('\n');
      ranges.add(
          new StyleRange(all.length(), fact.name().length(), Colors.of(theme.faintInk()), null));
      all.append(fact.name()).append('\t');
      if (fact.link().isPresent()) {
        StyleRange link =
            new StyleRange(all.length(), fact.value().length(), Colors.of(theme.accent()), null);
        link.underline = true;
        link.underlineStyle = SWT.UNDERLINE_LINK;
        ranges.add(link);
      }
      all.append(fact.value());
      widest = Math.max(widest, gc.stringExtent(fact.name()).x);
    }
    gc.dispose();
    int column = Math.min(widest + MARGIN, Math.max(MARGIN, content().getParent().getSize().x / 2));
    text.setBackground(Colors.of(theme.background()));
    text.setForeground(Colors.of(theme.ink()));
    text.setText(all.toString());
    text.setStyleRanges(ranges.toArray(StyleRange[]::new));
    text.setTabStops(new int[] {column, column + MARGIN});
    text.setLineWrapIndent(1, details.facts().size(), column);
  }

  /** Follows the link whose value holds an offset, if there is one. */
  private void follow(int offset) {
    int line = offset < 0 ? 0 : text.getLineAtOffset(offset);
    if (shown != null && line > 0) {
      Details.Fact fact = shown.facts().get(line - 1);
      if (offset > text.getOffsetAtLine(line) + fact.name().length()) {
        fact.link().ifPresent(link -> state().ifPresent(link));
      }
    }
  }

  @Override
  protected Sheet sheet(Trace trace, Styles styles, Question question, Details details) {
    List<List<String>> rows = new ArrayList<>(List.of(List.of("Name", details.title())));
    details.facts().forEach(fact -> rows.add(List.of(fact.name(), fact.value())));
    return new Sheet(List.of("name", "value"), rows);
  }
}
