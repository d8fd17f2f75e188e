package io.rankline.formats.otf2;

import io.rankline.formats.output.AttributeKey;
import io.rankline.model.Definitions;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.RecordStream;
import io.rankline.model.ValueType;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Begins the events of one location: each with its time and its attributes. */
final class EventOutput {
  /** The library's limit. */
  private static final int MOST_ATTRIBUTES = 1024;

  private final Definitions definitions;
  private final GlobalWriter global;
  private final ChunkOutput out;
  private final Losses losses;

  /** The id, type and value of each attribute of the next event. */
  private final LongArrayList waiting = new LongArrayList();

  private long firstTicks;
  private long lastTicks;

  EventOutput(Definitions definitions, GlobalWriter global, ChunkOutput out, Losses losses) {
    this.definitions = definitions;
    this.global = global;
    this.out = out;
    this.losses = losses;
  }

  /** Gives the next event some attributes. */
  void attach(List<RecordStream.Attribute> all) {
    for (int i = 0; i < all.size(); i++) {
      RecordStream.Attribute attribute = all.get(i);
      int repeat = i < MOST_ATTRIBUTES ? AttributeKey.of(all, i, attribute.type()).repeat() : 0;
      attach(
          definitions.labels().get(attribute.label()),
          repeat,
          attribute.type(),
          attribute.bits(),
          attribute.text());
    }
  }

  /** Gives it one. {@code repeat} tells those of one name apart. */
  void attach(String name, int repeat, ValueType type, long bits, @Nullable String text) {
    if (waiting.size() == 3 * MOST_ATTRIBUTES) {
      losses.add(Loss.Kind.ATTRIBUTES, 1);
      return;
    }
    waiting.add(global.attribute(name, type, repeat));
    waiting.add(type.ordinal());
    waiting.add(
        switch (type) {
          case LABEL, OPERATION ->
              global.string(text != null ? text : type.describe(bits, definitions));
          case LOCATION -> global.topology().id((int) bits);
          default -> bits;
        });
  }

  /** Writes an event that has one number and no length. */
  void unframed(long ticks, int type, long number) {
    prepare(ticks, 1);
    out.u8(type).number(number);
  }

  /** Writes any other up to its fields, which take the room of at most so many numbers. */
  ChunkOutput begin(long ticks, int type, int numbers) {
    prepare(ticks, numbers);
    return out.begin(type, numbers);
  }

  private void prepare(long ticks, int numbers) {
    firstTicks = out.events() == 0 ? ticks : firstTicks;
    lastTicks = ticks;
    out.event(ticks, numbers + waiting.size());
    if (!waiting.isEmpty()) {
      writeAttributes();
    }
  }

  private void writeAttributes() {
    out.begin(Records.ATTRIBUTES, waiting.size()).number(waiting.size() / 3);
    for (int i = 0; i < waiting.size(); i += 3) {
      ValueType type = ValueType.values()[(int) waiting.getLong(i + 1)];
      out.number(waiting.getLong(i)).u8(Values.codeOf(type));
      switch (type) {
        case DOUBLE -> out.u64(waiting.getLong(i + 2));
        case SIGNED -> out.signed(waiting.getLong(i + 2));
        default -> out.number(waiting.getLong(i + 2));
      }
    }
    out.end();
    waiting.clear();
  }

  /** The time of the last event so far. */
  long lastTicks() {
    return lastTicks;
  }

  void finish(int location) {
    global.wrote(location, out.events(), firstTicks, lastTicks);
  }
}
