package io.rankline.store.order;

import io.rankline.model.EventSink;
import io.rankline.store.layout.MappedFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;

/**
 * The states, lone events and messages of a trace, each numbered across all locations as Upshot
 * numbers them. Times are the trace's ticks. Any thread may ask.
 */
public final class Order {
  /** In place of a state's index: there is none. */
  public static final long NONE = -1;

  /** Rises whenever the files, or what goes into them, change. */
  public static final int VERSION = 1;

  /** The files of rows, and how many columns each has. */
  enum Table {
    /** Region, location, start, end, level, the parent's family and the state's own. */
    STATES(7),
    /** Type, location and time. */
    EVENTS(3),
    /** Sender, receiver, their times, tag and size. */
    MESSAGES(6),
    /** The tags, in the order of their first messages. */
    TAGS(1),
    /** Each tag and its position there, by rising tag. */
    TAG_POSITIONS(2),
    /** The size of the {@link Families}, and then the number of states of each region. */
    TOTALS(1);

    private final int width;

    Table(int width) {
      this.width = width;
    }

    RowFile open(Path folder) throws IOException {
      return new RowFile(folder.resolve(name()), width);
    }

    RowFile.Writer create(Path folder) {
      return new RowFile.Writer(folder.resolve(name()), width);
    }
  }

  /**
   * What to number, and how.
   *
   * @param eventTypes those that count as lone events
   * @param followsUpshot for a log that Upshot itself reads: go by the order of the file's lines,
   *     settle ties between states as Upshot does, and take a message's size from its second half
   */
  public record Rules(BitSet eventTypes, boolean followsUpshot) {}

  /** A call that has ended. */
  public record State(
      int region,
      int location,
      long startTicks,
      long endTicks,
      int level,
      long parent,
      long firstChild) {}

  /** A lone event. */
  public record Event(int type, int location, long ticks) {}

  /** A message. What the trace does not record is {@link EventSink#UNKNOWN}. */
  public record Message(
      int sender, int receiver, long sendTicks, long receiveTicks, long tag, long bytes) {}

  private final RowFile states;
  private final RowFile events;
  private final RowFile messages;
  private final RowFile tags;
  private final RowFile tagPositions;
  private final RowFile totals;
  private final MappedFile families;

  /** Maps the tables in a folder, and fails if one is missing or cut off. */
  public Order(Path folder) throws IOException {
    states = Table.STATES.open(folder);
    events = Table.EVENTS.open(folder);
    messages = Table.MESSAGES.open(folder);
    tags = Table.TAGS.open(folder);
    tagPositions = Table.TAG_POSITIONS.open(folder);
    totals = Table.TOTALS.open(folder);
    families = MappedFile.of(familiesIn(folder), totals.row(0)[0]);
  }

  static Path familiesIn(Path folder) {
    return folder.resolve("FAMILIES");
  }

  /** The number of states. */
  public long states() {
    return states.count();
  }

  /** The number of states of one region. */
  public long states(int region) {
    return totals.row(1 + region)[0];
  }

  /** A state, in the order in which they end. */
  public State state(long index) {
    long[] row = states.row(index);
    return new State(
        (int) row[0],
        (int) row[1],
        row[2],
        row[3],
        (int) row[4],
        Families.get(families, row[5], Families.PARENT),
        Families.get(families, row[6], Families.FIRST_CHILD));
  }

  /** The number of lone events. */
  public long events() {
    return events.count();
  }

  /** A lone event. */
  public Event event(long index) {
    long[] row = events.row(index);
    return new Event((int) row[0], (int) row[1], row[2]);
  }

  /** The number of messages. */
  public long messages() {
    return messages.count();
  }

  /** A message, in the order of their second halves. */
  public Message message(long index) {
    long[] row = messages.row(index);
    return new Message((int) row[0], (int) row[1], row[2], row[3], row[4], row[5]);
  }

  /** The number of different tags. */
  public long tags() {
    return tags.count();
  }

  /** A tag, in the order of their first messages. */
  public long tag(long position) {
    return tags.row(position)[0];
  }

  /** The position of a tag that occurs. */
  public long positionOf(long tag) {
    long low = 0;
    for (long high = tagPositions.count() - 1; low < high; ) {
      long middle = (low + high) >>> 1;
      if (tagPositions.row(middle)[0] < tag) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return tagPositions.row(low)[1];
  }
}
