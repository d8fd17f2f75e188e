package io.rankline.analysis.settings;

import io.rankline.analysis.Message;
import io.rankline.model.EventSink;
import io.rankline.model.EventType;
import io.rankline.model.Location;
import io.rankline.model.Region;

/**
 * Something that the legend lists, named so that it is found again in a rebuilt index.
 *
 * @param id the recorded name of a region or event type, the tag of messages, or a process's rank
 */
public record LegendKey(Kind kind, String id) {
  /** The sections of the legend. */
  public enum Kind {
    REGION,
    EVENT_TYPE,
    MESSAGE_TAG,
    PROCESS
  }

  /** Refuses a tag or rank that is no number. */
  public LegendKey {
    if (kind == Kind.MESSAGE_TAG || kind == Kind.PROCESS) {
      id = Long.toString(Long.parseLong(id));
    }
  }

  /** A region. */
  public static LegendKey of(Region region) {
    return new LegendKey(Kind.REGION, region.name());
  }

  /** A type of event. */
  public static LegendKey of(EventType type) {
    return new LegendKey(Kind.EVENT_TYPE, type.name());
  }

  /** The process that a location belongs to. */
  public static LegendKey of(Location location) {
    return new LegendKey(Kind.PROCESS, Integer.toString(location.rank()));
  }

  /** The type of a message. */
  public static LegendKey of(Message message) {
    return ofTag(message.tag().orElse(EventSink.UNKNOWN));
  }

  /** The messages with a tag, or with {@link EventSink#UNKNOWN} those without one. */
  public static LegendKey ofTag(long tag) {
    return new LegendKey(Kind.MESSAGE_TAG, Long.toString(tag));
  }
}
