package io.rankline.model;

import java.util.Locale;

/** How to read the 64 bits of a field, an attribute or a counter sample. */
public enum ValueType {
  /** A count, size or id; {@link EventSink#UNKNOWN} where the trace does not record it. */
  NUMBER,
  UNSIGNED,
  SIGNED,
  /** The bits of a double. */
  DOUBLE,
  /** A length of time in the trace's ticks. */
  TICKS,
  /** The ordinal of an {@link MpiOperation}. */
  OPERATION,
  // The rest are indices into the lists of Definitions, or EventSink.UNKNOWN.
  LABEL,
  LOCATION,
  REGION,
  COMMUNICATOR,
  CONTEXT;

  /** Whether the bits are the value itself, and no index. */
  public boolean isNumber() {
    return compareTo(TICKS) <= 0;
  }

  /** Whether some bits are a value, and do not say that it is unknown. */
  public boolean isRecorded(long bits) {
    return switch (this) {
      case UNSIGNED, SIGNED, DOUBLE -> true;
      case NUMBER, TICKS -> bits != EventSink.UNKNOWN;
      default -> bits >= 0;
    };
  }

  /** A recorded value in words. */
  public String describe(long bits, Definitions definitions) {
    return switch (this) {
      case NUMBER, UNSIGNED -> Long.toUnsignedString(bits);
      case SIGNED -> Long.toString(bits);
      case DOUBLE -> Double.toString(Double.longBitsToDouble(bits));
      case TICKS ->
          String.format(
              Locale.ROOT, "%.9f s", (double) bits / (double) definitions.ticksPerSecond());
      case OPERATION -> MpiOperation.values()[(int) bits].name().toLowerCase(Locale.ROOT);
      case LABEL -> definitions.labels().get((int) bits);
      case LOCATION -> definitions.locations().get((int) bits).label();
      case REGION -> definitions.regions().get((int) bits).name();
      case COMMUNICATOR -> definitions.communicators().get((int) bits).name();
      case CONTEXT -> {
        CallingContext context = definitions.contexts().get((int) bits);
        String name = definitions.regions().get(context.region()).name();
        yield context.source() == null ? name : name + " at " + context.source();
      }
    };
  }
}
