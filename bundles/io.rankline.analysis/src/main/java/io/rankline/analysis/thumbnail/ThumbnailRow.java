package io.rankline.analysis.thumbnail;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The innermost open function of one process at each sample point. It never changes. */
public final class ThumbnailRow {
  /** In place of a function: none is open. */
  public static final long NO_FUNCTION = 0;

  /** The highest id of a function, which has 32 bits. */
  public static final long HIGHEST_FUNCTION = 0xffff_ffffL;

  private final long process;
  private final int[] functions;

  /** A row with a copy of these function ids, which count as unsigned. */
  public ThumbnailRow(long process, int[] functions) {
    this.process = process;
    this.functions = functions.clone();
  }

  /** The id of the process, which counts as unsigned. */
  public long process() {
    return process;
  }

  /** The number of samples. */
  public int width() {
    return functions.length;
  }

  /** The id of the function at a sample, or {@link #NO_FUNCTION}. */
  public long function(int sample) {
    return Integer.toUnsignedLong(functions[sample]);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ThumbnailRow row
        && process == row.process
        && Arrays.equals(functions, row.functions);
  }

  @Override
  public int hashCode() {
    return 31 * Long.hashCode(process) + Arrays.hashCode(functions);
  }

  /** The row's line in a {@code .thumb} file, without its end. */
  @Override
  public String toString() {
    StringBuilder line = new StringBuilder(Long.toHexString(process)).append(':');
    for (int function : functions) {
      line.append(Integer.toHexString(function)).append(',');
    }
    return line.toString();
  }
}
