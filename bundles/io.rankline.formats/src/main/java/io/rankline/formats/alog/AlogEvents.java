package io.rankline.formats.alog;

import io.rankline.formats.input.ProcessRows;
import io.rankline.formats.mpe.EventTable;
import io.rankline.formats.output.ByteOutput;
import io.rankline.formats.output.Channels;
import io.rankline.formats.output.Names;
import io.rankline.formats.output.ReadAhead;
import io.rankline.formats.output.Timescale;
import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.EventType;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.RecordStream;
import io.rankline.model.TraceContent;
import io.rankline.model.ValueType;

/** Writes the event lines of an ALOG file. */
final class AlogEvents {
  private static final int ENTER = EventKind.ENTER.ordinal();
  private static final int LEAVE = EventKind.LEAVE.ordinal();
  private static final int SEND = EventKind.SEND.ordinal();
  private static final int RECEIVE = EventKind.RECEIVE.ordinal();
  private static final long MICROS = 1_000_000;
  private static final int BLANK_ZERO_BLANK = ' ' << 16 | '0' << 8 | ' ';

  private final TraceContent content;
  private final Definitions definitions;
  private final AlogHeader header;
  private final ByteOutput out;
  private final Losses losses;
  private final Timescale time;
  private final Channels channels;
  private long lines;
  private long first;
  private long last;

  AlogEvents(TraceContent content, AlogHeader header, ByteOutput out, Losses losses) {
    this.content = content;
    this.header = header;
    this.out = out;
    this.losses = losses;
    definitions = content.definitions();
    // Other clocks may count from 1970, which is too much for the viewers' arithmetic.
    long origin = definitions.format().equals("alog") ? 0 : content.originTicks();
    time = new Timescale(definitions.ticksPerSecond(), origin, MICROS, losses);
    channels = new Channels(content, "alog", definitions.communicators().size() > 1, losses);
  }

  void write() {
    try (ReadAhead events = ReadAhead.byTime(content)) {
      while (events.next()) {
        event(events.location(), events);
      }
    }
    header.finish(lines, first, last);
  }

  private void event(int process, RecordStream event) {
    int type = event.type();
    if (type == ENTER || type == LEAVE) {
      int number = header.startType(event.region()) + (type == ENTER ? 0 : 1);
      if (event.attributes().isEmpty()) {
        begin(number, process, 0, event).put('\n');
      } else {
        annotated(number, process, 0, "", event);
      }
    } else if (type == SEND || type == RECEIVE) {
      message(process, event);
    } else if (header.eventType(type) == AlogHeader.NONE) {
      losses.addRecord(Loss.Kind.RECORDS, type);
    } else {
      loneEvent(process, event);
    }
  }

  private ByteOutput begin(int type, int process, long data, RecordStream event) {
    last = time.timeOf(event.ticks());
    first = lines++ == 0 ? last : first;
    if (type < 0) {
      out.put('-');
    }
    out.decimal(Math.abs(type)).put(' ').decimal(process).bigEndian(BLANK_ZERO_BLANK, 3);
    return out.decimal(data).bigEndian(BLANK_ZERO_BLANK, 3).decimal(last);
  }

  private void message(int process, RecordStream half) {
    int peer = Channels.peerThread(half);
    if (channels.keeps(half, process, peer, 0)) {
      long[] fields = half.fields();
      long bytes = Math.max(0, fields[Channels.BYTES]);
      begin(half.type() == SEND ? EventTable.SEND : EventTable.RECEIVE, process, peer, half);
      out.put(' ').decimal(fields[Channels.TAG]).put(' ').decimal(bytes).put('\n');
      losses.add(Loss.Kind.INVENTED_DETAILS, bytes == fields[Channels.BYTES] ? 0 : 1);
      losses.add(Loss.Kind.ATTRIBUTES, half.attributes().size());
    }
  }

  private void loneEvent(int process, RecordStream event) {
    EventType type = definitions.eventTypes().get(event.type());
    int number = header.eventType(event.type());
    if (type.name().equals(ProcessRows.NO_RECEIVER) || type.name().equals(ProcessRows.NO_SENDER)) {
      boolean sends = type.name().equals(ProcessRows.NO_RECEIVER);
      begin(sends ? EventTable.SEND : EventTable.RECEIVE, process, -1, event).text(" 0 0\n");
    } else if (event.fields().length == 1 && type.fields().equals(EventTable.DATA)) {
      annotated(number, process, event.fields()[0], "", event);
    } else {
      if (type.kind() != EventKind.MARKER) {
        losses.addRecord(Loss.Kind.PLAIN_RECORDS, event.type());
      }
      annotated(number, process, 0, Names.describeFields(event, definitions), event);
    }
  }

  /** The attribute "data" has a field of its own. The others go into the comment while they fit. */
  private void annotated(int type, int process, long given, String fields, RecordStream event) {
    long data = given;
    String comment = Names.cut(Names.oneLine(fields), AlogHeader.COMMENT_BYTES);
    for (RecordStream.Attribute attribute : event.attributes()) {
      String name = definitions.labels().get(attribute.label());
      if (data == 0 && name.equals("data") && attribute.type() == ValueType.SIGNED) {
        data = attribute.bits();
        continue;
      }
      String words = (name.equals("text") ? "" : name + "=") + attribute.describe(definitions);
      String longer = Names.oneLine(comment + " " + words);
      String fitted = Names.cut(longer, AlogHeader.COMMENT_BYTES);
      losses.add(Loss.Kind.ATTRIBUTES, fitted.equals(longer) ? 0 : 1);
      comment = fitted.equals(longer) || comment.isEmpty() ? fitted : comment;
    }
    begin(type, process, data, event).text(comment.isEmpty() ? "\n" : " " + comment + "\n");
  }
}
