package io.rankline.analysis.thumbnail;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.Arrays;
import java.util.List;

/**
 * Makes the rows of a thumbnail from enters and leaves as they happen, without keeping them. A
 * sample sees all events up to and including its instant. Not for several threads at once: give
 * each its own builder, and append them to one {@link ThumbnailFile}.
 */
public final class ThumbnailBuilder {
  private final SamplePoints points;
  private final Long2ObjectLinkedOpenHashMap<Sampler> processes =
      new Long2ObjectLinkedOpenHashMap<>();

  /**
   * A builder for {@code width} samples over a range of time.
   *
   * @throws IllegalArgumentException if the range has fewer ticks than there are samples
   */
  public ThumbnailBuilder(long minTicks, long maxTicks, int width) {
    points = new SamplePoints(minTicks, maxTicks, width);
    if (maxTicks - minTicks < width) {
      throw new IllegalArgumentException(
          "a range of " + (maxTicks - minTicks) + " ticks is too short for " + width + " samples");
    }
  }

  /** Gives a process a row, unless it has one. Rows come in the order of these calls. */
  public ThumbnailBuilder declare(long process) {
    if (!processes.containsKey(process)) {
      processes.put(process, new Sampler());
    }
    return this;
  }

  /**
   * A process enters a function.
   *
   * @throws IllegalArgumentException if the process is not declared, its time runs backwards, or
   *     the function's id does not fit 32 bits
   */
  public ThumbnailBuilder enter(long ticks, long process, long function) {
    if (function < 0 || function > ThumbnailRow.HIGHEST_FUNCTION) {
      throw new IllegalArgumentException("a function's id has 32 bits, unlike " + function);
    }
    samplerAt(ticks, process).stack.push((int) function);
    return this;
  }

  /**
   * A process leaves its innermost function. With none open, nothing happens.
   *
   * @throws IllegalArgumentException if the process is not declared, or its time runs backwards
   */
  public ThumbnailBuilder leave(long ticks, long process) {
    IntArrayList stack = samplerAt(ticks, process).stack;
    if (!stack.isEmpty()) {
      stack.popInt();
    }
    return this;
  }

  /** The rows after the events so far. What is still open stays so to the end of the range. */
  public List<ThumbnailRow> build() {
    return processes.long2ObjectEntrySet().stream()
        .map(entry -> entry.getValue().row(entry.getLongKey()))
        .toList();
  }

  private Sampler samplerAt(long ticks, long process) {
    Sampler sampler = processes.get(process);
    if (sampler == null) {
      throw new IllegalArgumentException("process " + process + " is not declared");
    }
    if (ticks < sampler.now) {
      throw new IllegalArgumentException(
          "the time of process " + process + " steps back from " + sampler.now + " to " + ticks);
    }
    sampler.moveTo(ticks);
    return sampler;
  }

  private final class Sampler {
    private final IntArrayList stack = new IntArrayList();
    private final int[] samples = new int[points.width()];
    private int taken;
    private long due = points.ticks(0);
    private long now = Long.MIN_VALUE;

    void moveTo(long ticks) {
      now = ticks;
      while (due < ticks && taken < samples.length) {
        samples[taken++] = top();
        due = points.ticks(taken);
      }
    }

    ThumbnailRow row(long process) {
      Arrays.fill(samples, taken, samples.length, top());
      return new ThumbnailRow(process, samples);
    }

    private int top() {
      return stack.isEmpty() ? (int) ThumbnailRow.NO_FUNCTION : stack.topInt();
    }
  }
}
