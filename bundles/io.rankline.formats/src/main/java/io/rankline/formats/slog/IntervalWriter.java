package io.rankline.formats.slog;

import io.rankline.formats.output.CallStack;
import io.rankline.formats.output.Channels;
import io.rankline.formats.output.ReadAhead;
import io.rankline.formats.output.Timescale;
import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.RecordStream;
import io.rankline.model.TraceContent;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Turns the events of all locations into states and arrows, in the order of their ends. */
final class IntervalWriter {
  private static final int ENTER = EventKind.ENTER.ordinal();
  private static final int LEAVE = EventKind.LEAVE.ordinal();
  private static final int SEND = EventKind.SEND.ordinal();
  private static final int RECEIVE = EventKind.RECEIVE.ordinal();

  private final TraceContent content;
  private final WrittenTypes types;
  private final Frames frames;
  private final Losses losses;
  private final Timescale time;
  private final List<CallStack<WrittenTypes.State>> stacks = new ArrayList<>();

  /** The stacks that have held calls back at the present time. */
  private final IntArrayList holding = new IntArrayList();

  private long now;

  IntervalWriter(TraceContent content, WrittenTypes types, Frames frames, Losses losses) {
    this.content = content;
    this.types = types;
    this.frames = frames;
    this.losses = losses;
    Definitions definitions = content.definitions();
    time =
        new Timescale(definitions.ticksPerSecond(), content.originTicks(), Timescale.NANOS, losses);
    for (int i = 0; i < definitions.locations().size(); i++) {
      int location = i;
      stacks.add(new CallStack<>((state, start, end) -> frames.state(location, state, start, end)));
    }
  }

  void write() throws IOException {
    try (ReadAhead events = ReadAhead.byTime(content)) {
      while (events.next()) {
        event(events.location(), events);
      }
    }
    frames.finish();
  }

  private void event(int location, RecordStream event) throws IOException {
    int type = event.type();
    if (type != ENTER && type != LEAVE && type != SEND && type != RECEIVE) {
      losses.addRecord(Loss.Kind.RECORDS, type);
      return;
    }
    long nanos = time.timeOf(event.ticks());
    while (nanos != now && !holding.isEmpty()) {
      stacks.get(holding.popInt()).flushBefore(nanos);
    }
    now = nanos;
    CallStack<WrittenTypes.State> stack = stacks.get(location);
    if (type == ENTER) {
      WrittenTypes.State state = types.state(event.region(), event.attributes());
      frames.open(Frames.STATE_BYTES + state.arguments().length, nanos);
      stack.enter(state, nanos);
      return;
    }
    if (type == LEAVE) {
      if (stack.beganWithNext(event.level())) {
        losses.add(Loss.Kind.NESTING, 1);
      }
      stack.leave(event.level(), nanos);
      if (stack.holdsCalls()) {
        holding.add(location);
      }
    } else {
      half(location, type == SEND, event);
    }
    if (!event.attributes().isEmpty()) {
      losses.add(Loss.Kind.ATTRIBUTES, event.attributes().size());
    }
  }

  /** The earlier end of a message opens its arrow, and the later writes it. */
  private void half(int location, boolean sends, RecordStream half) throws Frames.TooSmall {
    RecordStream.Partner partner = half.partner();
    if (partner == null) {
      losses.add(Loss.Kind.LONE_MESSAGES, 1);
      return;
    }
    long other = time.nearest(partner.ticks());
    if (other > now || (other == now && !sends)) {
      frames.open(Frames.ARROW_BYTES, now);
    }
    if (other < now || (other == now && !sends)) {
      frames.arrow(types.arrow(sends), partner.location(), location, other, now);
    }
    long[] fields = half.fields();
    if (sends && (fields[Channels.TAG] & fields[Channels.BYTES]) != EventSink.UNKNOWN) {
      losses.add(Loss.Kind.MESSAGE_DETAILS, 1);
    }
  }
}
