package io.rankline.remote;

import io.rankline.analysis.Thumbnail;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A thumbnail as a palette and about one character a cell. The cells go column by column, since
 * neighbouring ranks are more alike than neighbouring instants.
 *
 * @param regions with {@code shares}, the palette: the commonest entry first
 * @param cells each is any number of leading digits and one last digit
 */
record PackedCells(
    int width, List<List<Integer>> rows, int[] regions, long[] shares, String cells) {
  /** The two ranges of digits lie on either side of the backslash, which JSON would escape. */
  private static final char FIRST_LAST_DIGIT = '#';

  private static final int LAST_DIGITS = '\\' - FIRST_LAST_DIGIT;
  private static final char FIRST_LEADING_DIGIT = ']';
  private static final int LEADING_DIGITS = '~' + 1 - FIRST_LEADING_DIGIT;

  static PackedCells of(Thumbnail picture) {
    int height = picture.height();
    int[] entries = new int[picture.width() * height];
    Palette palette = new Palette();
    for (int row = 0; row < height; row++) {
      for (int x = 0; x < picture.width(); x++) {
        entries[x * height + row] = palette.count(picture.region(row, x), picture.shares(row, x));
      }
    }
    int[] commonest = IntStream.range(0, palette.uses.size()).toArray();
    IntArrays.stableSort(commonest, (a, b) -> palette.uses.getInt(b) - palette.uses.getInt(a));
    String[] codes = new String[commonest.length];
    for (int place = 0; place < codes.length; place++) {
      codes[commonest[place]] = code(place);
    }
    StringBuilder cells = new StringBuilder(entries.length);
    for (int entry : entries) {
      cells.append(codes[entry]);
    }
    return new PackedCells(
        picture.width(),
        IntStream.range(0, height).mapToObj(picture::locations).toList(),
        IntStream.of(commonest).map(palette.regions::getInt).toArray(),
        IntStream.of(commonest).mapToLong(palette.shares::getLong).toArray(),
        cells.toString());
  }

  private static String code(int place) {
    StringBuilder code = new StringBuilder();
    code.append((char) (FIRST_LAST_DIGIT + place % LAST_DIGITS));
    for (int rest = place / LAST_DIGITS; rest > 0; rest /= LEADING_DIGITS) {
      code.append((char) (FIRST_LEADING_DIGIT + rest % LEADING_DIGITS));
    }
    return code.reverse().toString();
  }

  Thumbnail unpack() {
    int height = rows.size();
    if (width < 0 || (long) width * height > cells.length()) {
      throw new IllegalArgumentException("a picture is larger than its cells");
    }
    int[] cellRegions = new int[width * height];
    long[] cellShares = new long[cellRegions.length];
    int next = 0;
    for (int x = 0; x < width && height > 0; x++) {
      for (int cell = x; cell < cellRegions.length; cell += width) {
        int place = 0;
        while (cells.charAt(next) >= FIRST_LEADING_DIGIT) {
          place = place * LEADING_DIGITS + cells.charAt(next++) - FIRST_LEADING_DIGIT;
        }
        place = place * LAST_DIGITS + cells.charAt(next++) - FIRST_LAST_DIGIT;
        cellRegions[cell] = regions[place];
        cellShares[cell] = shares[place];
      }
    }
    return new Thumbnail(width, rows, cellRegions, cellShares);
  }

  /** Numbers the pairs of region and shares as they first occur. */
  private static final class Palette {
    private final Long2IntOpenHashMap mixtures = new Long2IntOpenHashMap();
    private final Long2IntOpenHashMap pairs = new Long2IntOpenHashMap();
    final IntArrayList regions = new IntArrayList();
    final LongArrayList shares = new LongArrayList();
    final IntArrayList uses = new IntArrayList();

    int count(int region, long cellShares) {
      long mixture = number(mixtures, cellShares);
      int entry = number(pairs, mixture << 32 | Integer.toUnsignedLong(region));
      if (entry == uses.size()) {
        regions.add(region);
        shares.add(cellShares);
        uses.add(0);
      }
      uses.elements()[entry]++;
      return entry;
    }

    private static int number(Long2IntOpenHashMap numbers, long key) {
      int number = numbers.getOrDefault(key, numbers.size());
      if (number == numbers.size()) {
        numbers.put(key, number);
      }
      return number;
    }
  }
}
