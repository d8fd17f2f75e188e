package io.rankline.tmf.ui.common;

import io.rankline.render.Bitmap;
import io.rankline.render.Box;
import io.rankline.render.Lettering;
import io.rankline.render.Surface;
import java.awt.geom.Line2D;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jface.resource.FontDescriptor;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.PaletteData;
import org.eclipse.swt.graphics.Path;
import org.eclipse.swt.widgets.Display;

/** Lets the painters of pictures draw on a widget, in the system's font. For the UI thread. */
public final class Screen implements Surface {
  /** The widths of the system's font. */
  public static final Lettering LETTERING = Screen::advance;

  /** The order of bytes that the toolkits keep, which saves converting each pixel. */
  private static final PaletteData BGR = new PaletteData(0xff00, 0xff0000, 0xff000000);

  private static final int MEASURED_LETTERS = 8;
  private static final Map<Integer, Double> ADVANCES = new HashMap<>();
  private static final Map<Integer, Font> FONTS = new HashMap<>();

  private final GC gc;
  private int fontSize;
  private int fontHeight;

  /** Draws with a context that the caller disposes. */
  public Screen(GC gc) {
    this.gc = gc;
  }

  @Override
  public void fill(Box box, int color) {
    gc.setBackground(Colors.of(color));
    gc.fillRectangle(box.x(), box.y(), box.width(), box.height());
  }

  /** Lays a colour over a rectangle, with an opacity from 0 to 1. */
  public void shade(Box box, int color, double opacity) {
    gc.setAlpha((int) Math.round(255 * opacity));
    fill(box, color);
    gc.setAlpha(255);
  }

  /** A line of some thickness just inside a rectangle. */
  public void outline(Box box, int thickness, int color) {
    fill(new Box(box.x(), box.y(), box.width(), thickness), color);
    fill(new Box(box.x(), box.bottom() - thickness, box.width(), thickness), color);
    fill(new Box(box.x(), box.y(), thickness, box.height()), color);
    fill(new Box(box.right() - thickness, box.y(), thickness, box.height()), color);
  }

  @Override
  public void bitmap(int x, int y, Bitmap bitmap) {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * bitmap.width() * bitmap.height());
    bytes.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(bitmap.pixels());
    ImageData data = new ImageData(bitmap.width(), bitmap.height(), 32, BGR, 4, bytes.array());
    Image image = new Image(gc.getDevice(), data);
    gc.drawImage(image, x, y);
    image.dispose();
  }

  @Override
  public void lines(List<Line2D> lines, int color, double opacity) {
    lines(lines, color, opacity, 1);
  }

  /** Lines that are so many pixels wide. */
  public void lines(List<Line2D> lines, int color, double opacity, int width) {
    // SWT moves lines of odd width by half a pixel.
    float shift = width % 2 / 2f;
    Path path = new Path(gc.getDevice());
    for (Line2D line : lines) {
      path.moveTo((float) line.getX1() - shift, (float) line.getY1() - shift);
      path.lineTo((float) line.getX2() - shift, (float) line.getY2() - shift);
    }
    gc.setAntialias(SWT.ON);
    gc.setLineWidth(width);
    gc.setForeground(Colors.of(color));
    gc.setAlpha((int) Math.round(255 * opacity));
    gc.drawPath(path);
    gc.setAlpha(255);
    path.dispose();
  }

  @Override
  public void text(String text, int x, int middle, int size, int color) {
    if (size != fontSize) {
      fontSize = size;
      gc.setFont(font(size));
      fontHeight = gc.getFontMetrics().getHeight();
    }
    gc.setForeground(Colors.of(color));
    gc.drawString(text, x, middle - fontHeight / 2, true);
  }

  @Override
  public Lettering lettering() {
    return LETTERING;
  }

  /** The system's font at a size in pixels. It needs no disposing. */
  public static Font font(int pixels) {
    return FONTS.computeIfAbsent(
        pixels,
        _ -> {
          Display display = Display.getCurrent();
          int points = Math.round(pixels * 72f / display.getDPI().y);
          return JFaceResources.getResources()
              .create(FontDescriptor.createFrom(display.getSystemFont()).setHeight(points));
        });
  }

  private static double advance(int codePoint) {
    return ADVANCES.computeIfAbsent(
        codePoint,
        _ -> {
          GC gc = new GC(Display.getCurrent());
          gc.setFont(font(TEXT));
          int width = gc.stringExtent(Character.toString(codePoint).repeat(MEASURED_LETTERS)).x;
          gc.dispose();
          return (double) width / MEASURED_LETTERS / TEXT;
        });
  }
}
