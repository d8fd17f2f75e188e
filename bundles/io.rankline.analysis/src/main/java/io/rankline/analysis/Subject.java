package io.rankline.analysis;

/**
 * What a profile by rank or by location measures.
 *
 * @param index of the region, or of the group in {@code Definitions.groups}
 */
public record Subject(Kind kind, int index) {
  /** All regions together. Their inclusive time is the same as their exclusive time. */
  public static final Subject ALL = new Subject(Kind.ALL, 0);

  /** What the index means. */
  public enum Kind {
    ALL,
    REGION,
    GROUP
  }

  /** One region. */
  public static Subject region(int region) {
    return new Subject(Kind.REGION, region);
  }

  /** One group of regions. */
  public static Subject group(int group) {
    return new Subject(Kind.GROUP, group);
  }
}
