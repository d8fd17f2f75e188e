package io.rankline.analysis;

import io.rankline.model.RegionKind;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What changed from one run to another. The times of regions are seconds per rank, so that runs of
 * any format, clock and size can be held against each other.
 *
 * @param regions the largest change of exclusive time first, up or down. One that only one run has
 *     is placed by its time there.
 * @param caveats sentences on where the runs, called A and B, do not compare like with like
 */
public record Comparison(Run before, Run after, List<Row> regions, List<String> caveats) {
  /**
   * One of the two runs.
   *
   * @param ranks those with calls, by which the times are divided
   * @param seconds the runtime, as the diagnosis has it
   * @param whole false if files are missing or cut off, so that the run may have taken longer
   */
  public record Run(
      String format,
      int ranks,
      double seconds,
      boolean whole,
      boolean sampled,
      Optional<Efficiency> efficiency) {}

  /**
   * A region in one run: the means over its ranks, each summed over its threads.
   *
   * @param region its index in that trace
   * @param name as that trace spells it
   * @param calls empty in a sampled trace
   */
  public record Time(
      int region,
      String name,
      OptionalDouble calls,
      double exclusiveSeconds,
      double inclusiveSeconds) {}

  /**
   * A region in both runs. A side is empty where that run does not have it, which is not a time of
   * 0: its tracer may leave the region out.
   *
   * @param name as the first run that has it spells it
   */
  public record Row(String name, RegionKind kind, Optional<Time> before, Optional<Time> after) {
    /** How much exclusive time it has gained; empty unless both runs have it. */
    public OptionalDouble changeSeconds() {
      return before.isPresent() && after.isPresent()
          ? OptionalDouble.of(after.get().exclusiveSeconds - before.get().exclusiveSeconds)
          : OptionalDouble.empty();
    }

    /** The same as a {@link Comparison#growth}. */
    public OptionalDouble change() {
      return before.isPresent() && after.isPresent()
          ? growth(before.get().exclusiveSeconds, after.get().exclusiveSeconds)
          : OptionalDouble.empty();
    }

    /** The growth of its time with all that it calls. */
    public OptionalDouble inclusiveChange() {
      return before.isPresent() && after.isPresent()
          ? growth(before.get().inclusiveSeconds, after.get().inclusiveSeconds)
          : OptionalDouble.empty();
    }
  }

  /** Compares two whole traces by their repaired clocks. It diagnoses both. */
  public static Comparison of(Trace before, Trace after) {
    Trace first = before.repaired();
    Trace second = after.repaired();
    return of(first, first.everything(), second, second.everything());
  }

  /** Compares a part of each, by the clocks that they have. */
  public static Comparison of(Trace before, Selection inBefore, Trace after, Selection inAfter) {
    return ComparisonQuery.compare(
        before.run(new ComparisonQuery(inBefore)), after.run(new ComparisonQuery(inAfter)));
  }

  /** The {@link #growth} of the runtime. */
  public OptionalDouble change() {
    return growth(before.seconds, after.seconds);
  }

  /** The change as a part of the first value, so 0.05 for 5% more; empty if it grows from 0. */
  public static OptionalDouble growth(double before, double after) {
    if (before == 0) {
      return after == 0 ? OptionalDouble.of(0) : OptionalDouble.empty();
    }
    return OptionalDouble.of((after - before) / before);
  }
}
