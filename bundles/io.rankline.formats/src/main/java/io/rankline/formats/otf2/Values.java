package io.rankline.formats.otf2;

import io.rankline.model.EventSink;
import io.rankline.model.ValueType;

/** OTF2's typed values, which attributes and metrics hold. */
final class Values {
  private static final int UINT8 = 1;
  private static final int UINT16 = 2;
  private static final int UINT32 = 3;
  private static final int UINT64 = 4;
  private static final int INT8 = 5;
  private static final int INT16 = 6;
  private static final int INT32 = 7;
  private static final int INT64 = 8;
  private static final int FLOAT = 9;
  private static final int DOUBLE = 10;
  private static final int STRING = 11;
  private static final int LOCATION = 13;
  private static final int REGION = 14;
  private static final int COMMUNICATOR = 17;
  private static final int SOURCE_LINE = 20;
  private static final int CONTEXT = 21;

  private Values() {}

  static ValueType typeOf(int type) {
    return switch (type) {
      case UINT8, UINT16, UINT32, UINT64 -> ValueType.UNSIGNED;
      case INT8, INT16, INT32, INT64 -> ValueType.SIGNED;
      case FLOAT, DOUBLE -> ValueType.DOUBLE;
      case STRING, SOURCE_LINE -> ValueType.LABEL;
      case LOCATION -> ValueType.LOCATION;
      case REGION -> ValueType.REGION;
      case COMMUNICATOR -> ValueType.COMMUNICATOR;
      case CONTEXT -> ValueType.CONTEXT;
      default -> ValueType.NUMBER;
    };
  }

  /** The type that a value is written as. An operation is written by its name. */
  static int codeOf(ValueType type) {
    return switch (type) {
      case NUMBER, UNSIGNED, TICKS -> UINT64;
      case SIGNED -> INT64;
      case DOUBLE -> DOUBLE;
      case LABEL, OPERATION -> STRING;
      case LOCATION -> LOCATION;
      case REGION -> REGION;
      case COMMUNICATOR -> COMMUNICATOR;
      case CONTEXT -> CONTEXT;
    };
  }

  /** Reads an attribute's value as the bits that {@link #typeOf} describes. */
  static long read(int type, Records in, LocalIds ids) {
    return switch (type) {
      case UINT8 -> in.u8();
      case INT8 -> (byte) in.u8();
      case UINT16 -> in.fixed(Short.BYTES);
      case INT16 -> (short) in.fixed(Short.BYTES);
      case UINT32 -> Integer.toUnsignedLong(in.id());
      case INT32 -> in.id();
      case FLOAT -> Double.doubleToRawLongBits(Float.intBitsToFloat((int) in.fixed(Float.BYTES)));
      case DOUBLE -> in.fixed(Double.BYTES);
      case STRING -> ids.string(in.id());
      case LOCATION -> ids.location(in.number());
      case REGION -> {
        int id = in.id();
        yield id == EventSink.UNKNOWN ? id : ids.regions().get(id);
      }
      case COMMUNICATOR -> ids.communicator(in.id());
      case SOURCE_LINE -> ids.sourceLine(in.id());
      case CONTEXT -> ids.context(in.id());
      default -> in.number();
    };
  }

  /** The bits of a metric's value, in the type that its counter was defined with. */
  static long asDefined(int type, long bits, boolean definedAsDouble) {
    if ((type == DOUBLE) == definedAsDouble) {
      return bits;
    }
    return definedAsDouble
        ? Double.doubleToRawLongBits((double) bits)
        : (long) Double.longBitsToDouble(bits);
  }
}
