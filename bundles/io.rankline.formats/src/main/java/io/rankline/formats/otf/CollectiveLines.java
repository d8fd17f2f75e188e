package io.rankline.formats.otf;

import io.rankline.formats.output.ByteOutput;
import io.rankline.model.EventSink;
import io.rankline.model.MpiOperation;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/**
 * Writes the records of one location's collectives, without their line ends. OTF wants the details
 * at the begin. Where the source tells them at the end, the begin leaves room for them.
 */
final class CollectiveLines {
  private static final int OPERATION = 0;
  private static final int REQUEST = 5;
  private static final int DURATION = 6;
  private static final int MOST_OPEN = 1 << 16;
  private static final long[] NO_DETAILS = {-1, -1, -1, -1, -1};
  private static final HexFormat HEX = HexFormat.of();

  private record Begun(long id, long offset) {}

  private final ByteOutput out;

  /** By the source's request, which is unknown for a blocking collective. */
  private final Long2ObjectLinkedOpenHashMap<Begun> open = new Long2ObjectLinkedOpenHashMap<>();

  private long lastId;

  CollectiveLines(ByteOutput out) {
    this.out = out;
  }

  void whole(long[] fields) {
    out.text("COP").hex(operation(fields));
    rest(fields).put('D').hex(Math.max(0, fields[DURATION]));
  }

  void begin(long[] fields) {
    if (hasDetails(fields)) {
      out.text("COPB").hex(operation(fields)).put('H').hex(fields[REQUEST]);
      rest(fields);
      return;
    }
    Begun begun = new Begun(++lastId, out.text("COPB").offset());
    out.put(padded(NO_DETAILS, begun.id));
    open.put(fields[REQUEST], begun);
    if (open.size() > MOST_OPEN) {
      open.removeFirst();
    }
  }

  void end(long[] fields) {
    long id = fields[REQUEST];
    if (hasDetails(fields)) {
      Begun begun = open.remove(id);
      id = begun == null ? ++lastId : begun.id;
      if (begun == null) {
        out.text("COPB").put(padded(fields, id)).put('\n');
      } else {
        out.patch(begun.offset, padded(fields, id));
      }
    }
    out.text("COPE").hex(id);
  }

  private static boolean hasDetails(long[] fields) {
    return fields[OPERATION] != EventSink.UNKNOWN;
  }

  /** Only the operations from the barrier on are collectives. */
  private static int operation(long[] fields) {
    boolean isKnown = fields[OPERATION] >= MpiOperation.BARRIER.ordinal();
    return (isKnown ? (int) fields[OPERATION] : MpiOperation.OTHER.ordinal()) + 1;
  }

  private ByteOutput rest(long[] fields) {
    out.put('C').hex(fields[1] + 1).text("RT").hex(fields[2] + 1);
    return out.put('S').hex(Math.max(0, fields[3])).put('R').hex(Math.max(0, fields[4]));
  }

  private static byte[] padded(long[] fields, long id) {
    return (HEX.toHexDigits(operation(fields), 2)
            + ("H" + Long.toHexString(id))
            + ("C" + HEX.toHexDigits(fields[1] + 1, 8))
            + ("RT" + HEX.toHexDigits(fields[2] + 1, 8))
            + ("S" + HEX.toHexDigits(Math.max(0, fields[3])))
            + ("R" + HEX.toHexDigits(Math.max(0, fields[4]))))
        .getBytes(StandardCharsets.US_ASCII);
  }
}
