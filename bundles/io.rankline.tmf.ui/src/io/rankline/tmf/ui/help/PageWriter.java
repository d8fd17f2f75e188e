package io.rankline.tmf.ui.help;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TableHead;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Block;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Font;

/** Markdown as styled text for a narrow view: a table's rows become items, and pictures go. */
final class PageWriter {
  private static final Parser PARSER =
      Parser.builder().extensions(List.of(TablesExtension.create())).build();

  private final StringBuilder text = new StringBuilder();
  private final List<StyleRange> styles = new ArrayList<>();
  private final Predicate<String> canFollow;
  private final List<String> headings = new ArrayList<>();

  private PageWriter(Predicate<String> canFollow) {
    this.canFollow = canFollow;
  }

  /** The style of a link that can be followed holds its target as data. */
  static void write(String markdown, StyledText into, Predicate<String> canFollow) {
    PageWriter writer = new PageWriter(canFollow);
    writer.children(PARSER.parse(markdown), new StyleRange());
    into.setText(writer.text.toString());
    into.setStyleRanges(writer.styles.toArray(StyleRange[]::new));
  }

  private void children(Node parent, StyleRange style) {
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      if (!inline(node, style)) {
        block(node, style);
      }
    }
  }

  private boolean inline(Node node, StyleRange style) {
    switch (node) {
      case Text words -> add(words.getLiteral(), style);
      case SoftLineBreak _ -> add(" ", style);
      case Code code -> add(code.getLiteral(), in(JFaceResources.getTextFont(), style));
      case StrongEmphasis _ -> children(node, bold(style));
      case Link link when canFollow.test(link.getDestination()) -> {
        StyleRange linked = (StyleRange) style.clone();
        linked.underline = true;
        linked.underlineStyle = SWT.UNDERLINE_LINK;
        linked.data = link.getDestination();
        children(node, linked);
      }
      default -> {
        return node instanceof Image;
      }
    }
    return true;
  }

  private void block(Node node, StyleRange style) {
    switch (node) {
      case Heading _ -> children(node, in(JFaceResources.getHeaderFont(), style));
      case FencedCodeBlock code -> add(code.getLiteral(), in(JFaceResources.getTextFont(), style));
      case IndentedCodeBlock code ->
          add(code.getLiteral(), in(JFaceResources.getTextFont(), style));
      case ListItem _ -> {
        add(node.getParent() instanceof OrderedList ? position(node) + 1 + ". " : "• ", style);
        children(node, style);
      }
      case TableHead _ -> {
        headings.clear();
        for (Node cell = node.getFirstChild().getFirstChild();
            cell != null;
            cell = cell.getNext()) {
          headings.add(cell.getFirstChild() instanceof Text words ? words.getLiteral() + ": " : "");
        }
      }
      case TableCell _ -> {
        int column = position(node);
        add(column == 0 ? "" : "\n" + (headings.size() > 2 ? headings.get(column) : ""), style);
        children(node, column == 0 ? bold(style) : style);
        return;
      }
      default -> children(node, style);
    }
    if (node instanceof Block || node instanceof TableRow) {
      endParagraph();
    }
  }

  private void endParagraph() {
    while (!text.isEmpty() && text.indexOf("\n\n", text.length() - 2) < 0) {
      text.append('\n');
    }
  }

  private static int position(Node node) {
    return node.getPrevious() == null ? 0 : 1 + position(node.getPrevious());
  }

  private static StyleRange bold(StyleRange style) {
    StyleRange bold = (StyleRange) style.clone();
    bold.fontStyle = SWT.BOLD;
    return bold;
  }

  private static StyleRange in(Font font, StyleRange style) {
    StyleRange changed = (StyleRange) style.clone();
    changed.font = font;
    return changed;
  }

  private void add(String words, StyleRange style) {
    StyleRange placed = (StyleRange) style.clone();
    placed.start = text.length();
    placed.length = words.length();
    styles.add(placed);
    text.append(words);
  }
}
