package io.rankline.formats.otf;

import io.rankline.formats.output.AttributeKey;
import io.rankline.formats.output.ByteOutput;
import io.rankline.formats.output.Channels;
import io.rankline.formats.output.Names;
import io.rankline.model.Counter;
import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.EventType;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.RecordStream;
import io.rankline.model.Region;
import io.rankline.model.TraceContent;
import io.rankline.model.ValueType;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Writes the event file of one location. */
final class StreamWriter {
  private static final int ENTER = EventKind.ENTER.ordinal();
  private static final int LEAVE = EventKind.LEAVE.ordinal();
  private static final long MOST_32 = 0xffffffffL;
  private static final int COUNTER_KEYWORD = 'C' << 16 | 'N' << 8 | 'T';

  /**
   * The records that only OTF has, by the name and the number of fields that the reader gives them:
   * the keyword before each field.
   */
  private static final Map<String, List<String>> OWN_RECORDS =
      Map.of(
          "Process begin/0", List.of("PB"),
          "Process end/0", List.of("PE"),
          "No operation/0", List.of("N"),
          "File operation/5", List.of("F", "H", "OP", "B", "D"),
          "File operation begin/1", List.of("FA"),
          "File operation end/5", List.of("FF", "MI", "H", "OP", "B"),
          "File operation end/4", List.of("FE", "H", "OP", "B"),
          "RMA end/3", List.of("M", "C", "T"));

  private final Definitions definitions;
  private final DefinitionWriter ids;
  private final int location;
  private final ByteOutput out;
  private final RecordStream event;
  private final Losses losses = new Losses();
  private final Channels channels;
  private final CollectiveLines collectives;
  private final byte[] processLine;
  private long firstTicks;
  private long lastTicks = -1;

  /** The source location of the record that is being written, or 0. */
  private int source;

  StreamWriter(TraceContent content, DefinitionWriter ids, int location, ByteOutput out) {
    this.ids = ids;
    this.location = location;
    this.out = out;
    definitions = content.definitions();
    event = content.open(location);
    channels = new Channels(content, "otf", false, losses);
    collectives = new CollectiveLines(out);
    processLine =
        ("\n*" + Integer.toHexString(location + 1) + "\n").getBytes(StandardCharsets.US_ASCII);
  }

  void write() {
    while (event.next()) {
      int type = event.type();
      if (type == ENTER || type == LEAVE) {
        begin(true).put(type == ENTER ? 'E' : 'L').hex(event.region() + 1);
        end();
      } else {
        other(definitions.eventTypes().get(type));
      }
    }
  }

  /** Writes what stands before a record's keyword. Only some records can name a source line. */
  private ByteOutput begin(boolean takesSource) {
    time();
    if (!event.attributes().isEmpty()) {
      attributes(event.attributes(), takesSource, false);
    }
    return out;
  }

  private void time() {
    long ticks = event.ticks();
    if (ticks != lastTicks) {
      firstTicks = lastTicks < 0 ? ticks : firstTicks;
      lastTicks = ticks;
      out.hex(ticks).put(processLine);
    }
  }

  private void end() {
    if (source != 0) {
      out.put('X').hex(source);
      source = 0;
    }
    out.put('\n');
  }

  private void attributes(
      List<RecordStream.Attribute> all, boolean takesSource, boolean inComment) {
    for (int i = 0; i < all.size(); i++) {
      RecordStream.Attribute attribute = all.get(i);
      ValueType type = attribute.type();
      String name = definitions.labels().get(attribute.label());
      if (name.equals(Region.NAMESAKE_ID)) {
        continue; // it counts in the source's ids
      }
      if (type.isNumber()) {
        out.put('K').hex(ids.key(AttributeKey.of(all, i, type)));
        out.put('Y').hex(DefinitionWriter.keyType(type)).put('V').hex(attribute.bits()).put('\n');
      } else if (takesSource
          && type == ValueType.LABEL
          && attribute.text() == null
          && name.equals(EventParser.SOURCE)) {
        source = ids.source((int) attribute.bits());
      } else if (!inComment) {
        losses.add(Loss.Kind.ATTRIBUTES, 1);
      }
    }
  }

  private void other(EventType type) {
    long[] fields = event.fields();
    switch (type.kind()) {
      case SEND, RECEIVE -> message(type.kind() == EventKind.SEND, fields);
      case COUNTER -> counters(fields);
      case COLLECTIVE -> {
        begin(true);
        collectives.whole(fields);
        end();
      }
      case COLLECTIVE_BEGIN -> {
        begin(true);
        collectives.begin(fields);
        end();
      }
      case COLLECTIVE_END -> {
        begin(false);
        collectives.end(fields);
        end();
      }
      case PUT, GET -> {
        begin(true).put(type.kind() == EventKind.PUT ? 'T' : 'G').hex(location + 1);
        out.put('P')
            .hex(fields[0] + 1)
            .text("C0T")
            .hex(fields[2] & MOST_32)
            .put('L')
            .hex(Channels.within(fields[1], MOST_32));
        end();
      }
      case SEND_COMPLETE, RECEIVE_POST, REQUEST_TEST, REQUEST_CANCEL, SAMPLE ->
          losses.addRecord(Loss.Kind.RECORDS, event.type());
      default -> named(type, fields);
    }
  }

  private void message(boolean sends, long[] fields) {
    int peer = Channels.peerThread(event);
    int group = (int) Math.max(0, fields[Channels.COMMUNICATOR] + 1);
    if (channels.keeps(event, location, peer, group)) {
      long bytes = Channels.within(fields[Channels.BYTES], MOST_32);
      long tag = fields[Channels.TAG] & MOST_32;
      if (bytes != fields[Channels.BYTES] || tag != fields[Channels.TAG]) {
        losses.add(Loss.Kind.INVENTED_DETAILS, 1);
      }
      begin(true).put(sends ? 'S' : 'R').hex(peer + 1).put('L').hex(bytes);
      out.put('T').hex(tag).put('C').hex(group);
      end();
    }
  }

  private void counters(long[] fields) {
    for (int i = 0; i < fields.length; i += 2) {
      Counter counter = definitions.counters().get((int) fields[i]);
      long bits = fields[i + 1];
      if (i == 0) {
        begin(false);
      }
      out.bigEndian(COUNTER_KEYWORD, 3).hex(fields[i] + 1).put('V');
      out.hex(counter.scale() == 1 ? bits : Double.doubleToLongBits(counter.value(bits))).put('\n');
    }
  }

  private void named(EventType type, long[] fields) {
    List<String> keywords =
        type.kind() == EventKind.MARKER ? null : OWN_RECORDS.get(type.name() + "/" + fields.length);
    if (keywords == null) {
      comment(type);
      return;
    }
    begin(fields.length > 0).text(keywords.get(0));
    for (int i = 0; i < fields.length; i++) {
      long value =
          switch (type.fields().get(i).type()) {
            case LABEL -> ids.file(fields[i]);
            case LOCATION, COMMUNICATOR -> fields[i] + 1;
            default -> fields[i];
          };
      out.text(i == 0 ? "" : keywords.get(i)).hex(value);
    }
    end();
  }

  /** Any other event becomes a comment, which says in words what is no numeric attribute. */
  private void comment(EventType type) {
    boolean isComment = type.name().equals(OtfDefinitions.COMMENT);
    if (!isComment) {
      losses.addRecord(Loss.Kind.PLAIN_RECORDS, event.type());
    }
    StringJoiner words = new StringJoiner(" ");
    words.add(
        ((isComment ? "" : type.name()) + " " + Names.describeFields(event, definitions)).strip());
    for (RecordStream.Attribute attribute : event.attributes()) {
      if (!attribute.type().isNumber()) {
        words.add(attribute.describe(definitions));
      }
    }
    time();
    attributes(event.attributes(), false, true);
    out.put('#').text(DefinitionWriter.quoted(words.toString().strip())).put('\n');
  }

  long firstTicks() {
    return firstTicks;
  }

  /** The time of the last record, or -1 if there is none. */
  long lastTicks() {
    return lastTicks;
  }

  Losses losses() {
    return losses;
  }
}
