package io.rankline.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The events of one location, in the order of time, which is never negative. Each enter has its
 * leave, and each send and receive a peer.
 */
public interface RecordStream {
  /**
   * A value that belongs to an event.
   *
   * @param label the index of its name
   * @param text if not null, it stands in place of the bits, and the type is {@code LABEL}
   */
  record Attribute(int label, ValueType type, long bits, @Nullable String text) {
    /** The value in words. */
    public String describe(Definitions definitions) {
      return text != null ? text : type.describe(bits, definitions);
    }
  }

  /**
   * The other end of a message.
   *
   * @param message a number that both ends have, and no other message
   */
  record Partner(int location, long ticks, long message) {}

  /** Moves to the next event; false after the last. This is where a cancelled writing ends. */
  boolean next();

  /** The time of the event. */
  long ticks();

  /** The index of its event type. Those of the standard types are {@link EventKind}'s ordinals. */
  int type();

  /** The region that is entered or left. */
  int region();

  /**
   * The level, from 1, of the call that is entered or left. Calls above one that ends move down.
   */
  int level();

  /** The values of an event that is no enter or leave. One of a standard type has them all. */
  long[] fields();

  /** The event's attributes, without those whose value is not recorded. */
  List<Attribute> attributes();

  /**
   * The other end of a send or a receive. It is null if there is none, and may be where a trace is
   * written whole in its own format.
   */
  @Nullable Partner partner();
}
