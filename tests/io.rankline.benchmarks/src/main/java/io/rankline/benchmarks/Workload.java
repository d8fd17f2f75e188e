package io.rankline.benchmarks;

/**
 * A trace to generate.
 *
 * @param events before the benchmark's scale is applied
 */
record Workload(Format format, String shape, int ranks, long events) {
  /** The trace that the others are held against. */
  static Workload standard(Format format) {
    return new Workload(format, "stencil", 64, 100_000_000);
  }

  Workload withShape(String other) {
    return new Workload(format, other, ranks, events);
  }

  Workload withRanks(int other) {
    return new Workload(format, shape, other, events);
  }

  Workload withEvents(long other) {
    return new Workload(format, shape, ranks, other);
  }

  String label() {
    return format.name() + " " + shape + ", " + ranks + " ranks";
  }
}
