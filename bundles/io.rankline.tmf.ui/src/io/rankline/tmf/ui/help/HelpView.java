package io.rankline.tmf.ui.help;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.ui.part.ViewPart;
import org.osgi.framework.FrameworkUtil;

/** Shows the pages of the manual that the plug-in holds. It needs no browser. */
@SuppressWarnings("NullAway.Init") // The workbench has the widgets made before it uses the view.
public final class HelpView extends ViewPart {
  /** The id in plugin.xml. */
  public static final String ID = "io.rankline.views.help";

  private static final int MARGIN = 10;

  private record Page(String title, String file) {}

  private static final List<Page> PAGES =
      List.of(
          new Page("Tutorial", "tutorial.md"),
          new Page("The workbench", "workbench.md"),
          new Page("Timeline, overview and details", "timeline.md"),
          new Page("Profile, messages and counters", "views.md"),
          new Page("Remote traces", "remote.md"),
          new Page("Findings and comparing", "findings.md"),
          new Page("Formats", "formats.md"),
          new Page("Commands", "commands.md"));

  private Combo pages;
  private StyledText text;

  @Override
  public void createPartControl(Composite parent) {
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
    pages = new Combo(parent, SWT.READ_ONLY);
    pages.setItems(PAGES.stream().map(Page::title).toArray(String[]::new));
    GridDataFactory.fillDefaults().grab(true, false).applyTo(pages);
    pages.addListener(SWT.Selection, _ -> show(pages.getSelectionIndex()));
    text = new StyledText(parent, SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
    text.setMargins(MARGIN, MARGIN, MARGIN, MARGIN);
    text.setLineSpacing(2);
    text.setCaret(null);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(text);
    text.addListener(SWT.MouseUp, this::followLink);
    show(0);
  }

  private void show(int page) {
    pages.select(page);
    URL file = FrameworkUtil.getBundle(HelpView.class).getEntry("docs/" + PAGES.get(page).file());
    try (InputStream in = file.openStream()) {
      String markdown = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      PageWriter.write(markdown, text, target -> pageOf(target).isPresent());
    } catch (IOException fault) {
      text.setText("The page cannot be read: " + fault.getMessage());
    }
  }

  private void followLink(Event click) {
    int offset = text.getOffsetAtPoint(new Point(click.x, click.y));
    if (offset >= 0 && offset < text.getCharCount() && text.getSelectionCount() == 0) {
      StyleRange style = text.getStyleRangeAtOffset(offset);
      if (style != null && style.data instanceof String target) {
        pageOf(target).ifPresent(this::show);
      }
    }
  }

  private static OptionalInt pageOf(String target) {
    return IntStream.range(0, PAGES.size())
        .filter(i -> target.startsWith(PAGES.get(i).file()))
        .findFirst();
  }

  @Override
  public void setFocus() {
    text.setFocus();
  }
}
