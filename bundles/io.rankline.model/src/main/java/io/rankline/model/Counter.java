package io.rankline.model;

/**
 * A quantity that is sampled over time.
 *
 * @param id the trace's own id
 * @param scale the factor from a recorded value to {@code unit}
 */
public record Counter(
    long id,
    String name,
    String unit,
    boolean accumulates,
    Scope scope,
    ValueType type,
    double scale) {

  /** The time that a sample speaks of. */
  public enum Scope {
    SINCE_START,
    POINT,
    SINCE_LAST,
    UNTIL_NEXT
  }

  /** The value of a sample's 64 bits, in this counter's unit. */
  public double value(long bits) {
    double number =
        switch (type) {
          case DOUBLE -> Double.longBitsToDouble(bits);
          case UNSIGNED -> bits < 0 ? bits + 0x1p64 : bits;
          default -> bits;
        };
    return number * scale;
  }
}
