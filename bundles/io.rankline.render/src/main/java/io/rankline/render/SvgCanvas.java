package io.rankline.render;

import java.awt.geom.Line2D;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Draws into an SVG document. Text and lines are always shapes; dense pixels stay pixels. */
final class SvgCanvas implements Canvas {
  /** More rectangles than this take more room than an embedded PNG, and slow a viewer down. */
  private static final int MOST_RECTANGLES = 10_000;

  private final int width;
  private final int height;
  private final List<Element> elements = new ArrayList<>();

  /** Its attributes are names and values in turn. */
  private record Element(String name, String text, List<?> attributes) {}

  SvgCanvas(int width, int height) {
    this.width = width;
    this.height = height;
    fill(new Box(0, 0, width, height), PAPER);
  }

  @Override
  public void fill(Box box, int color) {
    area(appendBox(new StringBuilder(), box), color);
  }

  @Override
  public void bitmap(int x, int y, Bitmap bitmap) {
    Map<Integer, StringBuilder> paths = new LinkedHashMap<>();
    int[] pixels = bitmap.pixels;
    int rectangles = 0;
    for (int top = 0, bottom; top < bitmap.height; top = bottom) {
      bottom = endOfEqualLines(bitmap, top);
      int line = top * bitmap.width;
      for (int left = 0, right = 0; left < bitmap.width; left = right) {
        while (right < bitmap.width && pixels[line + right] == pixels[line + left]) {
          right++;
        }
        if (++rectangles > MOST_RECTANGLES) {
          embed(x, y, bitmap);
          return;
        }
        appendBox(
            paths.computeIfAbsent(pixels[line + left], _ -> new StringBuilder()),
            new Box(x + left, y + top, right - left, bottom - top));
      }
    }
    paths.forEach((color, path) -> area(path, color));
  }

  @Override
  public void lines(List<Line2D> lines, int color, double opacity) {
    StringBuilder path = new StringBuilder();
    for (Line2D line : lines) {
      path.append('M').append(tenths(line.getX1())).append(' ').append(tenths(line.getY1()));
      path.append('L').append(tenths(line.getX2())).append(' ').append(tenths(line.getY2()));
    }
    add("path", "", "d", path, "fill", "none", "stroke", hex(color), "opacity", opacity);
  }

  @Override
  public void text(String text, int x, int middle, int size, int color) {
    int y = Canvas.baseline(middle, size);
    // With its length given, a text keeps to its place in whatever font the viewer has.
    double length = tenths(Typeface.width(text, size));
    add("text", text, "x", x, "y", y, "font-size", size, "fill", hex(color), "textLength", length);
  }

  @Override
  public void write(OutputStream out) throws IOException {
    try {
      XMLStreamWriter xml =
          XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("svg");
      xml.writeDefaultNamespace("http://www.w3.org/2000/svg");
      xml.writeNamespace("xlink", "http://www.w3.org/1999/xlink");
      xml.writeAttribute("width", Integer.toString(width));
      xml.writeAttribute("height", Integer.toString(height));
      xml.writeAttribute("viewBox", "0 0 " + width + " " + height);
      xml.writeAttribute("font-family", Typeface.FAMILY);
      for (Element element : elements) {
        xml.writeCharacters("\n");
        xml.writeStartElement(element.name);
        for (int i = 0; i < element.attributes.size(); i += 2) {
          xml.writeAttribute(
              String.valueOf(element.attributes.get(i)),
              String.valueOf(element.attributes.get(i + 1)));
        }
        xml.writeCharacters(element.text);
        xml.writeEndElement();
      }
      xml.writeEndDocument();
      xml.flush();
    } catch (XMLStreamException fault) {
      throw fault.getCause() instanceof IOException cause ? cause : new IOException(fault);
    }
  }

  private void embed(int x, int y, Bitmap upright) {
    // PNG compresses along lines, and in a row of bars it is the columns that repeat.
    boolean turned = upright.changes(upright.width) < 1.5 * upright.changes(1);
    Bitmap bitmap = turned ? upright.transposed() : upright;
    String place = "matrix(" + (turned ? "0 1 1 0 " : "1 0 0 1 ") + x + " " + y + ")";
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    try {
      bitmap.writePng(png);
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
    List<Object> attributes = new ArrayList<>(List.of("transform", place));
    attributes.addAll(List.of("width", bitmap.width, "height", bitmap.height));
    attributes.addAll(List.of("image-rendering", "optimizeSpeed"));
    attributes.addAll(List.of("style", "image-rendering:pixelated"));
    String data = Base64.getEncoder().encodeToString(png.toByteArray());
    attributes.addAll(List.of("xlink:href", "data:image/png;base64," + data));
    elements.add(new Element("image", "", attributes));
  }

  private void area(StringBuilder path, int color) {
    add("path", "", "d", path, "fill", hex(color), "shape-rendering", "crispEdges");
  }

  private void add(String name, String text, Object... attributes) {
    elements.add(new Element(name, text, List.of(attributes)));
  }

  private static int endOfEqualLines(Bitmap bitmap, int top) {
    int first = top * bitmap.width;
    int next = first + bitmap.width;
    int[] pixels = bitmap.pixels;
    while (next < pixels.length
        && Arrays.equals(pixels, first, first + bitmap.width, pixels, next, next + bitmap.width)) {
      next += bitmap.width;
    }
    return next / bitmap.width;
  }

  private static StringBuilder appendBox(StringBuilder path, Box box) {
    path.append('M').append(box.x()).append(' ').append(box.y());
    path.append('h').append(box.width()).append('v').append(box.height());
    return path.append('h').append(-box.width()).append('z');
  }

  private static double tenths(double value) {
    return Math.round(value * 10) / 10.0;
  }

  private static String hex(int color) {
    return "#" + HexFormat.of().toHexDigits(color, 6);
  }
}
