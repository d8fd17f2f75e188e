package io.rankline.render;

import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.fontbox.ttf.GlyphData;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;

/**
 * The bundled Liberation Sans, as widths and outlines. The JDK's own text drawing needs fontconfig,
 * FreeType, HarfBuzz and an installed font, which a login node often lacks.
 */
final class Typeface {
  /** Fonts with the same widths, for viewers that draw the text themselves. */
  static final String FAMILY = "Liberation Sans,Arial,Helvetica,sans-serif";

  static final Lettering LETTERING = codePoint -> glyph(codePoint).advance;

  private static final TrueTypeFont FONT = load();
  private static final Map<Integer, Glyph> GLYPHS = new HashMap<>();

  /** Both at a size of 1, with y growing downwards. */
  private record Glyph(Shape outline, double advance) {}

  private Typeface() {}

  static double width(String text, int size) {
    return LETTERING.width(text, size);
  }

  static String fit(String text, int size, double width) {
    return LETTERING.fit(text, size, width);
  }

  /** The shape of a text whose baseline begins at the origin. */
  static Shape outline(String text, int size) {
    Path2D.Float outline = new Path2D.Float();
    AffineTransform pen = AffineTransform.getScaleInstance(size, size);
    for (int codePoint : text.codePoints().toArray()) {
      Glyph glyph = glyph(codePoint);
      outline.append(glyph.outline.getPathIterator(pen), false);
      pen.translate(glyph.advance, 0);
    }
    return outline;
  }

  private static synchronized Glyph glyph(int codePoint) {
    return GLYPHS.computeIfAbsent(codePoint, Typeface::read);
  }

  private static Glyph read(int codePoint) {
    try {
      int id = Printable.acts(codePoint) ? 0 : FONT.getUnicodeCmapLookup().getGlyphId(codePoint);
      double scale = 1.0 / FONT.getUnitsPerEm();
      GlyphData data = FONT.getGlyph().getGlyph(id);
      Path2D outline = data == null ? new Path2D.Float() : data.getPath();
      outline.transform(AffineTransform.getScaleInstance(scale, -scale));
      // What the font lacks is mostly East Asian, and a viewer of SVG draws it a full square wide.
      return new Glyph(outline, id == 0 ? 1 : FONT.getAdvanceWidth(id) * scale);
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
  }

  private static TrueTypeFont load() {
    try (InputStream file =
        Typeface.class.getResourceAsStream("/liberation/LiberationSans-Regular.ttf")) {
      byte[] bytes = Objects.requireNonNull(file, "the bundled font is missing").readAllBytes();
      TrueTypeFont font = new TTFParser().parse(new RandomAccessReadBuffer(bytes));
      font.setEnableGsub(false);
      return font;
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
  }
}
