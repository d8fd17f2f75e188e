package io.rankline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rankline.render.Printable;
import io.rankline.render.Units;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/**
 * Writes a page that needs nothing outside itself. The JDK's XML writer does all the escaping, and
 * each text is cut to a length, so that a page's size follows from its number of elements.
 */
final class Html {
  static final int LONGEST_NAME = 160;
  private static final int LONGEST_TEXT = 1500;

  /** A cell of a table that shows a share from 0 to 1 as a figure and a bar in 0xRRGGBB. */
  record Bar(double share, int color) {}

  private final XMLStreamWriter xml;

  /** Writes the head, and opens the body. */
  Html(ByteArrayOutputStream out, String title) throws IOException, XMLStreamException {
    String style = style();
    xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
    xml.writeDTD("<!DOCTYPE html>");
    open("html", "lang", "en").open("head");
    lone("meta", "charset", "utf-8");
    lone("meta", "http-equiv", "Content-Security-Policy", "content", policy(style));
    lone("meta", "name", "viewport", "content", "width=device-width, initial-scale=1");
    // Else a browser asks the server that holds the page for an icon.
    lone("link", "rel", "icon", "href", "data:,");
    element("title", title).open("style");
    xml.writeCharacters(style);
    close().close().open("body");
  }

  /** It is escaped like all text, which CSS does not undo: it must do without ">" and "&". */
  private static String style() throws IOException {
    try (InputStream file = Html.class.getResourceAsStream("report.css")) {
      byte[] bytes = Objects.requireNonNull(file, "the style sheet is missing").readAllBytes();
      // A browser drops carriage returns before it takes the hash.
      return String.join("\n", new String(bytes, UTF_8).lines().toList());
    }
  }

  private static String policy(String style) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(style.getBytes(UTF_8));
      return "default-src 'none'; img-src data:; style-src 'sha256-"
          + Base64.getEncoder().encodeToString(hash)
          + "'; base-uri 'none'; form-action 'none'";
    } catch (NoSuchAlgorithmException fault) {
      throw new IllegalStateException(fault);
    }
  }

  /**
   * A text without its middle if it is too long: names and sentences both tell most at the ends.
   */
  static String shortened(String text, int longest) {
    if (text.codePointCount(0, text.length()) <= longest) {
      return text;
    }
    int head = text.offsetByCodePoints(0, longest * 2 / 3);
    int tail = text.offsetByCodePoints(text.length(), -(longest / 3 - 1));
    return text.substring(0, head) + "…" + text.substring(tail);
  }

  /** Its attributes are names and values in turn. */
  Html open(String name, String... attributes) throws XMLStreamException {
    xml.writeStartElement(name);
    return attributes(attributes);
  }

  Html close() throws XMLStreamException {
    xml.writeEndElement();
    return this;
  }

  Html text(String text) throws XMLStreamException {
    xml.writeCharacters(Printable.of(shortened(text, LONGEST_TEXT)));
    return this;
  }

  Html element(String name, String text, String... attributes) throws XMLStreamException {
    return open(name, attributes).text(text).close();
  }

  /** A remark in lesser type. */
  Html note(String text) throws XMLStreamException {
    return element("p", text, "class", "note");
  }

  Html picture(ByteArrayOutputStream svg, String description) throws XMLStreamException {
    String data = Base64.getEncoder().encodeToString(svg.toByteArray());
    return lone("img", "alt", description, "src", "data:image/svg+xml;base64," + data);
  }

  /** The columns that have a heading, with a remark beneath; nothing if there are no rows. */
  Html table(Table table, String remark) throws XMLStreamException {
    if (table.rows().isEmpty()) {
      return this;
    }
    List<Column> columns = table.columns();
    int[] shown =
        IntStream.range(0, columns.size())
            .filter(i -> !columns.get(i).heading().isEmpty())
            .toArray();
    open("div", "class", "table " + table.key()).open("table").open("thead").open("tr");
    for (int i : shown) {
      element("th", columns.get(i).heading(), "class", styleOf(columns.get(i)), "scope", "col");
    }
    close().close().open("tbody");
    for (List<@Nullable Object> row : table.rows()) {
      open("tr");
      for (int i : shown) {
        cell(columns.get(i), row.get(i));
      }
      close();
    }
    close().close();
    return (remark.isEmpty() ? this : note(remark)).close();
  }

  /** Closes all that is open. */
  void finish() throws XMLStreamException {
    xml.writeEndDocument();
    xml.flush();
  }

  private void cell(Column column, @Nullable Object value) throws XMLStreamException {
    open("td", "class", styleOf(column) + (value == null ? " unknown" : ""));
    if (value instanceof Bar bar) {
      String color = "#" + HexFormat.of().toHexDigits(bar.color, 6);
      element("span", Units.percent(bar.share));
      // Unlike a background, a drawing is printed.
      open("svg", "aria-hidden", "true");
      lone("rect", "width", "100%", "height", "100%", "fill", "#eaedf0");
      lone(
          "rect",
          "width",
          Math.round(bar.share * 1000) / 10.0 + "%",
          "height",
          "100%",
          "fill",
          color);
      close();
    } else {
      text(shortened(column.forPeople(value), LONGEST_NAME));
    }
    close();
  }

  private static String styleOf(Column column) {
    return switch (column.type()) {
      case TEXT -> "text";
      case SHARE -> "share";
      default -> "figure";
    };
  }

  private Html lone(String name, String... attributes) throws XMLStreamException {
    xml.writeEmptyElement(name);
    return attributes(attributes);
  }

  private Html attributes(String... attributes) throws XMLStreamException {
    for (int i = 0; i < attributes.length; i += 2) {
      xml.writeAttribute(attributes[i], attributes[i + 1]);
    }
    return this;
  }
}
