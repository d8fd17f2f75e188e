package io.rankline.analysis.thumbnail;

import io.rankline.model.TraceException;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** Reads a {@code .thumb} file row by row, and checks it against its header. */
public final class ThumbnailReader implements Closeable {
  private static final int END = -1;
  private static final int[] BYTE_ORDER_MARK = {0xef, 0xbb, 0xbf};

  private final Path file;
  private final InputStream in;
  private final int width;
  private final int rowCount;
  private int rowsRead;
  private long offset = -1;
  private int next;
  private boolean lineHasEnded;

  private ThumbnailReader(Path file, InputStream in) throws TraceException {
    this.file = file;
    this.in = in;
    step();
    for (int mark : BYTE_ORDER_MARK) {
      accept(mark);
    }
    String header = "the header of a thumbnail, as in 0:400,10";
    expect(number(0, header) == 0 && accept(':'), header);
    String widths = "a width from 1 to " + SamplePoints.MOST_WIDTH;
    width = (int) number(SamplePoints.MOST_WIDTH, widths);
    expect(width > 0, widths);
    expect(accept(','), header);
    rowCount = (int) number(Integer.MAX_VALUE, "the number of rows");
    endLine();
  }

  /** Opens a file and reads its header. */
  public static ThumbnailReader open(Path file) throws TraceException {
    try {
      InputStream in = new BufferedInputStream(Files.newInputStream(file));
      try {
        return new ThumbnailReader(file, in);
      } catch (TraceException foreign) {
        in.close();
        throw foreign;
      }
    } catch (IOException fault) {
      throw TraceException.from(file, fault);
    }
  }

  /** The number of samples in each row. */
  public int width() {
    return width;
  }

  /** The number of rows that the header announces. */
  public int rowCount() {
    return rowCount;
  }

  /**
   * The next row; empty after the last.
   *
   * @throws TraceException if the row is damaged, or the file has fewer or more than it announces
   */
  public Optional<ThumbnailRow> next() throws TraceException {
    if (next == END && rowsRead < rowCount) {
      throw new TraceException(file, "ends after " + rowsRead + " of its " + rowCount + " rows");
    }
    return nextWritten();
  }

  /** All rows that {@link #next} has not given yet. */
  public List<ThumbnailRow> readAll() throws TraceException {
    List<ThumbnailRow> rows = new ArrayList<>();
    for (Optional<ThumbnailRow> row = next(); row.isPresent(); row = next()) {
      rows.add(row.get());
    }
    return rows;
  }

  /** Like {@link #next}, in a file that may still be waiting for rows. */
  Optional<ThumbnailRow> nextWritten() throws TraceException {
    if (next == END) {
      return Optional.empty();
    }
    expect(rowsRead < rowCount, "the end of the file, after its " + rowCount + " rows");
    long process = number(-1, "the id of a process");
    expect(accept(':'), "a colon");
    String samples = width + " function ids in a row, each with a comma after it";
    int[] functions = new int[width];
    for (int i = 0; i < width; i++) {
      functions[i] = (int) number(ThumbnailRow.HIGHEST_FUNCTION, samples);
      expect(accept(','), samples);
    }
    endLine();
    rowsRead++;
    return Optional.of(new ThumbnailRow(process, functions));
  }

  /** Reads hexadecimal digits. Both the value and its limit are unsigned. */
  private long number(long highest, String expected) throws TraceException {
    expect(HexFormat.isHexDigit(next), expected);
    long value = 0;
    for (; HexFormat.isHexDigit(next); step()) {
      expect(value >>> 60 == 0, expected);
      value = value << 4 | HexFormat.fromHexDigit(next);
    }
    expect(Long.compareUnsigned(value, highest) <= 0, expected);
    return value;
  }

  private void endLine() throws TraceException {
    lineHasEnded = false;
    for (; Character.isWhitespace(next); step()) {
      lineHasEnded |= next == '\n' || next == '\r';
    }
    expect(lineHasEnded || next == END, "the end of the line");
  }

  /** Whether a line break follows what was read last. The last line of a file may lack it. */
  boolean lineHasEnded() {
    return lineHasEnded;
  }

  private boolean accept(int character) throws TraceException {
    boolean found = next == character;
    if (found) {
      step();
    }
    return found;
  }

  private void expect(boolean met, String expected) throws TraceException {
    if (!met) {
      throw new TraceException(file, offset, expected);
    }
  }

  private void step() throws TraceException {
    try {
      next = in.read();
      offset++;
    } catch (IOException fault) {
      throw TraceException.from(file, fault);
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
