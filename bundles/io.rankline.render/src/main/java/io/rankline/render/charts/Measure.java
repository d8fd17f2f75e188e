package io.rankline.render.charts;

import io.rankline.analysis.Traffic;
import io.rankline.render.Units;

/** What the colour of a message matrix's cell stands for. */
public enum Measure {
  COUNT("Count"),
  BYTES("Bytes"),
  TIME("Time"),
  MEAN_TIME("Mean time"),
  RATE("Data rate");

  private final String label;

  Measure(String label) {
    this.label = label;
  }

  /** Its name for people. */
  public String label() {
    return label;
  }

  /** Its value for some messages; NaN where the trace cannot tell it. */
  public double of(Traffic traffic) {
    double bytes = traffic.bytes().isPresent() ? traffic.bytes().getAsLong() : Double.NaN;
    return switch (this) {
      case COUNT -> (double) traffic.messages();
      case BYTES -> bytes;
      case TIME -> traffic.seconds();
      case MEAN_TIME -> traffic.seconds() / (double) traffic.messages();
      case RATE -> traffic.seconds() > 0 ? bytes / traffic.seconds() : Double.NaN;
    };
  }

  /** A value in words. */
  public String words(double value) {
    if (Double.isNaN(value)) {
      return "unknown";
    }
    return switch (this) {
      case COUNT -> Units.count(Math.round(value));
      case BYTES -> Units.bytes(Math.round(value));
      case TIME, MEAN_TIME -> Units.seconds(value);
      case RATE -> Units.bytes(Math.round(value)) + "/s";
    };
  }
}
