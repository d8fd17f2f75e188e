package io.rankline.tmf.ui.findings;

import io.rankline.render.Box;
import io.rankline.render.Units;
import io.rankline.tmf.ui.common.Colors;
import io.rankline.tmf.ui.common.Screen;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.Theme;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jface.resource.FontDescriptor;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;

/** Shows a {@link Page} as text that can be copied. A click, or Enter, runs a line's action. */
final class PagePane {
  private static final int FONT_SIZE = 13;
  private static final int MARGIN = 8;
  private static final int GAP = 12;
  private static final int HANGING = 20;
  private static final int PARAGRAPH_SPACE = 6;
  private static final int SECTION_SPACE = 14;
  private static final int WIDEST_TABLE = 900;
  private static final int MORE_ROWS = 100;

  /**
   * One line of the text, which may wrap.
   *
   * @param stops where the text after each tab begins
   * @param space the pixels above it
   */
  private record Line(
      List<Integer> stops, int space, Optional<Page.Row> row, Optional<Runnable> action) {}

  private final StyledText text;
  private final Font bold;
  private final int firstRows;
  private final StringBuilder all = new StringBuilder();
  private final List<StyleRange> styles = new ArrayList<>();
  private final List<Line> lines = new ArrayList<>();

  /** How many rows the user has asked for, by the title of the table. */
  private final Map<String, Integer> unfolded = new HashMap<>();

  private Page page = new Page();
  private int width;
  private int clicked = -1;

  /** A table shows so many rows until the user asks for more. */
  PagePane(Composite parent, int firstRows) {
    this.firstRows = firstRows;
    text = new StyledText(parent, SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
    text.setFont(Screen.font(FONT_SIZE));
    bold =
        JFaceResources.getResources()
            .create(FontDescriptor.createFrom(text.getFont()).setStyle(SWT.BOLD));
    text.setMargins(MARGIN, 2, MARGIN, 2);
    text.setLineSpacing(2);
    text.addListener(SWT.Paint, event -> paintBars(event.gc));
    text.addListener(SWT.MouseMove, this::hover);
    text.addListener(
        SWT.Resize,
        _ -> {
          if (room() != width) {
            write();
          }
        });
    text.addListener(
        SWT.MouseUp,
        event -> {
          if (event.button == 1 && text.getSelectionCount() == 0) {
            run(lineAt(event.y));
          }
        });
    text.addListener(
        SWT.KeyDown,
        event -> {
          if (event.character == SWT.CR) {
            run(text.getLineAtOffset(text.getCaretOffset()));
          }
        });
  }

  Control control() {
    return text;
  }

  Page page() {
    return page;
  }

  /** Shows another page, at the same distance from the top. */
  void show(Page next) {
    page = next;
    write();
  }

  /** Goes back to the top, and folds the tables. */
  void rewind() {
    unfolded.clear();
    text.setCaretOffset(0);
    text.setTopPixel(0);
  }

  private int room() {
    return Math.min(WIDEST_TABLE, text.getClientArea().width - 2 * MARGIN - 4);
  }

  private void write() {
    width = room();
    all.setLength(0);
    styles.clear();
    lines.clear();
    GC gc = new GC(text);
    for (Page.Block block : page.blocks()) {
      switch (block) {
        case Page.Heading heading -> {
          begin(new Line(List.of(), SECTION_SPACE, Optional.empty(), Optional.empty()));
          add(heading.text()).fontStyle = SWT.BOLD;
        }
        case Page.Paragraph paragraph -> write(paragraph);
        case Page.Table table -> write(table, gc);
      }
    }
    gc.dispose();
    lay();
  }

  private void lay() {
    Theme theme = Theme.of(text);
    int top = text.getTopPixel();
    int caret = text.getCaretOffset();
    clicked = text.getText().contentEquals(all) ? clicked : -1;
    text.setBackground(Colors.of(theme.background()));
    text.setForeground(Colors.of(theme.ink()));
    text.setText(all.toString());
    text.setStyleRanges(styles.toArray(StyleRange[]::new));
    for (int i = 0; i < lines.size(); i++) {
      Line line = lines.get(i);
      if (!line.stops().isEmpty()) {
        text.setLineTabStops(i, 1, line.stops().stream().mapToInt(Integer::intValue).toArray());
        text.setLineWrapIndent(i, 1, line.stops().get(0));
      }
      text.setLineVerticalIndent(i, i == 0 ? 0 : line.space());
    }
    text.setCaretOffset(Math.min(caret, all.length()));
    text.setTopPixel(top);
  }

  private void write(Page.Paragraph paragraph) {
    boolean marked = !paragraph.mark().isEmpty();
    begin(
        new Line(
            marked ? List.of(HANGING) : List.of(),
            PARAGRAPH_SPACE,
            Optional.empty(),
            paragraph.action()));
    if (marked) {
      add(paragraph.mark() + "\t").fontStyle = SWT.BOLD;
    }
    all.append(paragraph.text());
    if (!paragraph.link().isEmpty()) {
      all.append(paragraph.text().isEmpty() ? "" : " ");
      StyleRange link = add(paragraph.link().replace(' ', '\u00a0'));
      link.foreground = Colors.of(Theme.of(text).accent());
      link.underline = true;
    }
  }

  private void write(Page.Table table, GC gc) {
    int count = Math.min(table.rows().size(), unfolded.getOrDefault(table.title(), firstRows));
    List<Page.Row> rows = table.rows().subList(0, count);
    List<Page.Column> columns = table.columns();
    // The right edge of the names, and then of each column.
    int[] edges = new int[columns.size() + 1];
    edges[columns.size()] = width;
    gc.setFont(text.getFont());
    for (int i = columns.size() - 1; i >= 0; i--) {
      int widest = gc.stringExtent(columns.get(i).title()).x;
      for (Page.Row row : rows) {
        widest = Math.max(widest, gc.stringExtent(columns.get(i).text(row.values().get(i))).x);
      }
      edges[i] = edges[i + 1] - widest - GAP;
    }
    List<String> titles = columns.stream().map(Page.Column::title).toList();
    begin(new Line(stops(titles, edges, gc), SECTION_SPACE, Optional.empty(), Optional.empty()));
    gc.setFont(bold);
    add(fit(table.title(), edges[1] - gc.stringExtent(titles.get(0)).x, gc)).fontStyle = SWT.BOLD;
    add("\t" + String.join("\t", titles)).foreground = Colors.of(Theme.of(text).faintInk());
    gc.setFont(text.getFont());
    for (Page.Row row : rows) {
      List<String> figures = new ArrayList<>();
      for (int i = 0; i < columns.size(); i++) {
        figures.add(columns.get(i).text(row.values().get(i)));
      }
      begin(new Line(stops(figures, edges, gc), 0, Optional.of(row), row.action()));
      all.append(fit(row.name(), edges[0], gc)).append('\t').append(String.join("\t", figures));
    }
    int rest = table.rows().size() - count;
    if (rest > 0) {
      Runnable unfold =
          () -> {
            unfolded.put(table.title(), count + MORE_ROWS);
            write();
          };
      String words = Units.count(rest) + " more";
      write(new Page.Paragraph("", "", words, Optional.of(unfold)));
    }
  }

  /** A tab stop aligns to the left, so each line has its own, which end its figures in line. */
  private static List<Integer> stops(List<String> figures, int[] edges, GC gc) {
    List<Integer> stops = new ArrayList<>();
    for (int i = 0; i < figures.size(); i++) {
      int least = i == 0 ? 1 : stops.get(i - 1) + 1;
      stops.add(Math.max(least, edges[i + 1] - gc.stringExtent(figures.get(i)).x));
    }
    return stops;
  }

  private static String fit(String name, int room, GC gc) {
    String fitted = Screen.LETTERING.fit(name, FONT_SIZE, 1.2 * room);
    // That is by the widths of single letters; the widget goes by the whole text.
    while (fitted.length() > 2 && gc.stringExtent(fitted).x > room) {
      fitted = fitted.substring(0, fitted.offsetByCodePoints(fitted.length(), -2)) + '…';
    }
    return fitted;
  }

  private void begin(Line line) {
    all.append(lines.isEmpty() ? "" : "\n");
    lines.add(line);
  }

  private StyleRange add(String words) {
    StyleRange style = new StyleRange(all.length(), words.length(), null, null);
    styles.add(style);
    all.append(words);
    return style;
  }

  private void paintBars(GC gc) {
    Screen screen = new Screen(gc);
    int last = Math.min(lines.size() - 1, text.getLineIndex(text.getClientArea().height));
    for (int i = text.getLineIndex(0); i <= last; i++) {
      int top = text.getLinePixel(i) + (i == 0 ? 0 : lines.get(i).space());
      int height = text.getLinePixel(i + 1) - top - 1;
      Optional<Page.Row> row = lines.get(i).row();
      if (row.isPresent()) {
        Box bar = new Box(MARGIN, top, (int) Math.round(row.get().bar() * width), height);
        screen.shade(bar, row.get().color(), 0.22);
      }
      if (i == clicked) {
        screen.shade(new Box(0, top, text.getSize().x, height), Theme.of(text).accent(), 0.1);
      }
    }
  }

  /** The line at a height, or -1 beneath the last. */
  private int lineAt(int y) {
    return y < text.getLinePixel(lines.size()) && !lines.isEmpty() ? text.getLineIndex(y) : -1;
  }

  private void hover(Event event) {
    int index = lineAt(event.y);
    Optional<Line> line = index < 0 ? Optional.empty() : Optional.of(lines.get(index));
    boolean acts = line.flatMap(Line::action).isPresent();
    text.setCursor(acts ? text.getDisplay().getSystemCursor(SWT.CURSOR_HAND) : null);
    text.setToolTipText(
        line.flatMap(Line::row)
            .map(Page.Row::name)
            .filter(name -> !text.getLine(index).startsWith(name))
            .map(Texts::inLabel)
            .orElse(null));
  }

  private void run(int index) {
    if (index >= 0 && index < lines.size() && lines.get(index).action().isPresent()) {
      clicked = index;
      text.redraw();
      lines.get(index).action().get().run();
    }
  }
}
