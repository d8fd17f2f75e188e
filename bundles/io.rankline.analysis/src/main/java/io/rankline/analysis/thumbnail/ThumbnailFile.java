package io.rankline.analysis.thumbnail;

import io.rankline.model.TraceException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/**
 * Writes a {@code .thumb} file, in one go or from several builders in turn. Rows that do not fit
 * the file's header are refused, and leave the file as it was.
 */
public final class ThumbnailFile {
  private static final String ENDING = ".thumb";

  private final Path file;
  private final int width;
  private int missingRows;
  private boolean lineHasEnded = true;

  private ThumbnailFile(Path file, int width, int missingRows) {
    this.file = file;
    this.width = width;
    this.missingRows = missingRows;
  }

  /** Where OTF's tools look for the thumbnail of {@code run.otf} or {@code run}. */
  public static Path beside(Path trace) {
    return trace.resolveSibling(
        String.valueOf(trace.getFileName()).replaceFirst("\\.otf$", "") + ENDING);
  }

  /**
   * Begins a new file. It can be read once it has all its rows.
   *
   * @param rowCount the number of rows that all appends together will bring
   * @throws TraceException if the file exists, or cannot be written
   */
  public static ThumbnailFile create(Path file, int width, int rowCount) throws TraceException {
    SamplePoints.checkWidth(width);
    if (rowCount < 0) {
      throw new IllegalArgumentException("a thumbnail cannot have " + rowCount + " rows");
    }
    if (Files.exists(file)) {
      throw new TraceException(file, "exists already");
    }
    String header = "0:" + Integer.toHexString(width) + "," + Integer.toHexString(rowCount) + "\n";
    try {
      Files.writeString(file, header, StandardOpenOption.CREATE_NEW);
    } catch (IOException fault) {
      throw TraceException.from(file, fault);
    }
    return new ThumbnailFile(file, width, rowCount);
  }

  /** Goes on with a file that was begun elsewhere, such as by another process. It is checked. */
  public static ThumbnailFile resume(Path file) throws TraceException {
    try (ThumbnailReader reader = ThumbnailReader.open(file)) {
      int missing = reader.rowCount();
      while (reader.nextWritten().isPresent()) {
        missing--;
      }
      ThumbnailFile resumed = new ThumbnailFile(file, reader.width(), missing);
      resumed.lineHasEnded = reader.lineHasEnded();
      return resumed;
    } catch (IOException fault) {
      throw TraceException.from(file, fault);
    }
  }

  /** The number of rows that are still to be appended. */
  public synchronized int missingRows() {
    return missingRows;
  }

  /**
   * Adds rows at the end.
   *
   * @throws TraceException if a row has another width, or there are more than {@link #missingRows}
   */
  public synchronized ThumbnailFile append(List<ThumbnailRow> rows) throws TraceException {
    if (rows.size() > missingRows) {
      throw new TraceException(
          file, "has room for " + missingRows + " more rows, not " + rows.size());
    }
    for (ThumbnailRow row : rows) {
      if (row.width() != width) {
        throw new TraceException(file, "is " + width + " samples wide, not " + row.width());
      }
    }
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.APPEND)) {
      long whole = channel.size();
      try {
        OutputStream out = Channels.newOutputStream(channel);
        if (!lineHasEnded) {
          out.write('\n');
        }
        for (ThumbnailRow row : rows) {
          out.write((row + "\n").getBytes(StandardCharsets.US_ASCII));
        }
      } catch (IOException full) {
        channel.truncate(whole);
        throw full;
      }
    } catch (IOException fault) {
      throw TraceException.from(file, fault);
    }
    lineHasEnded = true;
    missingRows -= rows.size();
    return this;
  }
}
