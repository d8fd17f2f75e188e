package io.rankline.model;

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
  CONTEXT
}
