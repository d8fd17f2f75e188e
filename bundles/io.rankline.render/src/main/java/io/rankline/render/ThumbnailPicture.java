package io.rankline.render;

import io.rankline.analysis.Selection;
import io.rankline.analysis.Thumbnail;
import io.rankline.analysis.Trace;
import io.rankline.analysis.thumbnail.ThumbnailReader;
import io.rankline.analysis.thumbnail.ThumbnailRow;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;

/** A small picture of a run, with no axis, names or arrows. */
public final class ThumbnailPicture {
  private static final int USUAL_ROW_HEIGHT = 16;
  private static final int USUAL_MOST_HEIGHT = 512;

  private final Bitmap bitmap;

  private ThumbnailPicture(int width, int rows, OptionalInt height) {
    int usual = Math.clamp(USUAL_MOST_HEIGHT / Math.max(1, rows), 1, USUAL_ROW_HEIGHT) * rows;
    bitmap =
        new Bitmap(width, height.orElse(Math.clamp(usual, 1, USUAL_MOST_HEIGHT)), Canvas.PAPER);
  }

  /** Draws a trace. As in the timeline, the colours divide each column of a row by their time. */
  public static ThumbnailPicture of(
      Trace trace, Selection selection, int width, OptionalInt height) {
    List<Integer> locations =
        selection.locations().stream()
            .filter(location -> trace.info().perLocation().get(location).maxDepth() > 0)
            .toList();
    ThumbnailPicture picture = new ThumbnailPicture(width, locations.size(), height);
    if (!locations.isEmpty()) {
      Thumbnail cells = trace.thumbnail(selection.on(locations), width, picture.bitmap.height);
      ShareBar bars =
          new ShareBar(trace.definitions().regions(), Look.recorded(trace.definitions()));
      for (int row = 0; row < cells.height(); row++) {
        picture.paint(cells, row, bars);
      }
    }
    return picture;
  }

  /**
   * Draws a {@code .thumb} file by rising process. With more rows than lines, neighbours are mixed.
   *
   * @param colors gives the colour of a function's id as 0xRRGGBB
   */
  public static ThumbnailPicture of(
      Path file, LongToIntFunction colors, OptionalInt width, OptionalInt height)
      throws IOException {
    int[] places = places(file);
    try (ThumbnailReader reader = ThumbnailReader.open(file)) {
      int columns = width.orElse(Math.min(reader.width(), TimelinePicture.LARGEST));
      ThumbnailPicture picture = new ThumbnailPicture(columns, places.length, height);
      Long2IntOpenHashMap known = new Long2IntOpenHashMap();
      known.put(ThumbnailRow.NO_FUNCTION, Canvas.PAPER);
      int[] rowsInLine = new int[picture.bitmap.height];
      for (int place : places) {
        int[] line =
            line(reader.next().orElseThrow(), columns, id -> known.computeIfAbsent(id, colors));
        int top = picture.top(place, places.length);
        for (int y = top; y == top || y < picture.top(place + 1, places.length); y++) {
          rowsInLine[y]++;
          for (int x = 0; x < columns; x++) {
            picture.bitmap.blend(x, y, line[x], 1.0 / rowsInLine[y]);
          }
        }
      }
      return picture;
    }
  }

  /** Where each row of a file belongs. OTFAUX writes them in the order of a hash table. */
  private static int[] places(Path file) throws IOException {
    LongArrayList processes = new LongArrayList();
    try (ThumbnailReader reader = ThumbnailReader.open(file)) {
      for (var row = reader.next(); row.isPresent(); row = reader.next()) {
        processes.add(row.get().process());
      }
    }
    int[] rows = IntStream.range(0, processes.size()).toArray();
    IntArrays.mergeSort(
        rows, (a, b) -> Long.compareUnsigned(processes.getLong(a), processes.getLong(b)));
    int[] places = new int[rows.length];
    for (int place = 0; place < rows.length; place++) {
      places[rows[place]] = place;
    }
    return places;
  }

  /** The mean colour of the samples in each column. */
  private static int[] line(ThumbnailRow row, int columns, LongToIntFunction colors) {
    int[] line = new int[columns];
    for (int x = 0; x < columns; x++) {
      int first = (int) ((long) x * row.width() / columns);
      int count = Math.max(1, (int) ((x + 1L) * row.width() / columns) - first);
      for (int shift = 0; shift < 24; shift += 8) {
        int sum = 0;
        for (int sample = first; sample < first + count; sample++) {
          sum += colors.applyAsInt(row.function(sample)) >> shift & 0xff;
        }
        line[x] |= sum / count << shift;
      }
    }
    return line;
  }

  /** Writes the picture as PNG. */
  public void write(OutputStream out) throws IOException {
    bitmap.writePng(out);
  }

  private int top(int row, int rows) {
    return (int) ((long) row * bitmap.height / rows);
  }

  private void paint(Thumbnail cells, int row, ShareBar bars) {
    int top = top(row, cells.height());
    int[] bar = new int[top(row + 1, cells.height()) - top];
    for (int x = 0; x < bitmap.width; x++) {
      bars.fill(bar, cells.shares(row, x), cells.region(row, x));
      for (int y = 0; y < bar.length; y++) {
        bitmap.pixels[(top + y) * bitmap.width + x] = bar[y];
      }
    }
  }
}
