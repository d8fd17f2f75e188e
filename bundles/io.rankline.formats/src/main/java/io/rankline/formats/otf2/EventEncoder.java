package io.rankline.formats.otf2;

import io.rankline.formats.output.Channels;
import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.EventType;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.RecordStream;
import io.rankline.model.TraceContent;
import io.rankline.model.ValueType;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes the event file of one location. */
final class EventEncoder {
  private static final int ENTER = EventKind.ENTER.ordinal();
  private static final int LEAVE = EventKind.LEAVE.ordinal();
  private static final int MOST_METRIC_VALUES = 255;
  private static final long MOST_32 = 0xffffffffL;

  private final Definitions definitions;
  private final GlobalWriter global;
  private final Topology topology;
  private final int location;
  private final RecordStream event;
  private final Losses losses = new Losses();
  private final EventOutput out;
  private final Channels channels;
  private final CollectiveEncoder collectives;
  private final RareEncoder rare;
  private final boolean fromOtf2;
  private final boolean hasContexts;

  /** In a trace with calling contexts: that of each open call, or unknown. */
  private final IntArrayList contexts = new IntArrayList();

  private IntArrayList members = new IntArrayList();
  private int metric;

  EventEncoder(TraceContent content, GlobalWriter global, int location, ChunkOutput file) {
    this.global = global;
    this.location = location;
    definitions = content.definitions();
    topology = global.topology();
    event = content.open(location);
    out = new EventOutput(definitions, global, file, losses);
    channels = new Channels(content, "otf2", topology.merges(), losses);
    collectives = new CollectiveEncoder(topology, location, out);
    rare = new RareEncoder(definitions, global, out, losses);
    fromOtf2 = definitions.format().equals("otf2");
    hasContexts = fromOtf2 && !definitions.contexts().isEmpty();
  }

  Losses write() {
    while (event.next()) {
      int type = event.type();
      collectives.endUpTo(event.ticks());
      if (type != ENTER && type != LEAVE) {
        other(definitions.eventTypes().get(type));
      } else if (hasContexts) {
        contextCall(type == ENTER);
      } else {
        call(type == ENTER);
      }
    }
    collectives.finish();
    out.finish(location);
    return losses;
  }

  private void call(boolean enters) {
    out.attach(event.attributes());
    out.unframed(event.ticks(), enters ? Records.ENTER : Records.ENTER + 1, event.region());
  }

  /** The reader puts the context of such an enter last among its attributes. */
  private void contextCall(boolean enters) {
    List<RecordStream.Attribute> all = event.attributes();
    if (enters) {
      RecordStream.Attribute last = all.isEmpty() ? null : all.getLast();
      boolean isContext =
          last != null
              && last.type() == ValueType.CONTEXT
              && definitions.contexts().get((int) last.bits()).region() == event.region();
      contexts.add(last != null && isContext ? (int) last.bits() : EventSink.UNKNOWN);
    }
    int context = enters ? contexts.topInt() : contexts.removeInt(event.level() - 1);
    if (context == EventSink.UNKNOWN) {
      call(enters);
    } else if (enters) {
      out.attach(all.subList(0, all.size() - 1));
      out.begin(event.ticks(), 66, 2)
          .number(context)
          .number(rare.unwindDistance(context, true))
          .end();
    } else {
      out.attach(all);
      out.begin(event.ticks(), 67, 1).number(context).end();
      rare.leftContext(context);
    }
  }

  private void other(EventType type) {
    switch (type.kind()) {
      case SEND, RECEIVE -> message(type.kind() == EventKind.SEND, event.fields());
      case SEND_COMPLETE -> request(16);
      case RECEIVE_POST -> request(17);
      case REQUEST_TEST -> request(20);
      case REQUEST_CANCEL -> request(21);
      case COUNTER -> counters(event.fields());
      case COLLECTIVE, COLLECTIVE_BEGIN, COLLECTIVE_END -> {
        out.attach(event.attributes());
        collectives.write(type.kind(), event.ticks(), event.fields());
      }
      default -> rare.write(type, event);
    }
  }

  private void request(int type) {
    out.attach(event.attributes());
    out.unframed(event.ticks(), type, event.fields()[0]);
  }

  private void message(boolean sends, long[] fields) {
    int peer = (int) fields[Channels.PEER];
    int communicator = (int) fields[Channels.COMMUNICATOR];
    int rank = topology.rank(communicator, peer, location);
    // Both ends must choose alike.
    if (rank < 0 || topology.rank(communicator, location, peer) < 0) {
      communicator = topology.allRanks();
      rank = topology.process(peer);
    }
    if (!channels.keeps(event, topology.process(location), topology.process(peer), communicator)) {
      return;
    }
    if (sends && !fromOtf2 && event.partner() != null && isOnThread(Channels.peerThread(event))) {
      losses.add(Loss.Kind.THREAD_MESSAGES, 1);
    }
    long request = fields[Channels.REQUEST];
    long tag = fields[Channels.TAG];
    boolean blocks = request == EventSink.UNKNOWN;
    out.attach(event.attributes());
    ChunkOutput record = out.begin(event.ticks(), (sends ? 14 : 18) + (blocks ? 0 : 1), 5);
    record.number(rank).number(communicator).number(tag == EventSink.UNKNOWN ? tag : tag & MOST_32);
    record.number(fields[Channels.BYTES]);
    (blocks ? record : record.number(request)).end();
  }

  private boolean isOnThread(int peer) {
    return definitions.locations().get(location).thread()
            + definitions.locations().get(peer).thread()
        > 0;
  }

  private void counters(long[] fields) {
    int count = Math.min(fields.length / 2, MOST_METRIC_VALUES);
    boolean same = count == members.size() && count > 0;
    for (int i = 0; same && i < count; i++) {
      same = members.getInt(i) == fields[2 * i];
    }
    if (!same) {
      members = IntArrayList.toList(IntStream.range(0, count).map(i -> (int) fields[2 * i]));
      metric = global.metric(members);
    }
    out.attach(event.attributes());
    ChunkOutput record = out.begin(event.ticks(), 31, 2 + 2 * count).number(metric).u8(count);
    for (int i = 0; i < count; i++) {
      ValueType type = definitions.counters().get(members.getInt(i)).type();
      record.u8(Values.codeOf(type)).number(fields[2 * i + 1]);
    }
    record.end();
  }
}
