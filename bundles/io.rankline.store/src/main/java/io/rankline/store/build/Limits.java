package io.rankline.store.build;

/** The limits of the index, far above what real runs need. */
final class Limits {
  private static final int MAX_REGIONS = 4_000_000;
  private static final int MAX_DEPTH = 1_000_000;

  /** A trace is past a limit. The builder adds the file's name. */
  static final class Exceeded extends RuntimeException {
    private static final long serialVersionUID = 1;

    Exceeded(String cause) {
      super(cause);
    }
  }

  private Limits() {}

  static void checkRegions(int count) {
    if (count > MAX_REGIONS) {
      throw new Exceeded("has more than " + MAX_REGIONS + " regions, which is Rankline's limit");
    }
  }

  static void checkDepth(int depth) {
    if (depth > MAX_DEPTH) {
      throw new Exceeded(
          "has more than " + MAX_DEPTH + " calls open at once, which is Rankline's limit");
    }
  }
}
