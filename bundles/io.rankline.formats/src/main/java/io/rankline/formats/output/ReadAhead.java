package io.rankline.formats.output;

import io.rankline.model.EventKind;
import io.rankline.model.RecordStream;
import io.rankline.model.TraceContent;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/**
 * The events of all locations as one stream, for a format whose one file is written by one thread.
 * Another core decodes the next batch meanwhile.
 */
public final class ReadAhead implements RecordStream, AutoCloseable {
  private static final int EVENTS = 1 << 13;
  private static final int LEAVE = EventKind.LEAVE.ordinal();

  /** An order of the events of all locations. */
  interface Walk {
    /** Moves to the next event; false after the last. */
    boolean next();

    int location();

    RecordStream event();
  }

  /** What most enters and leaves do without. */
  private record More(long[] fields, List<Attribute> attributes, @Nullable Partner partner) {
    static final More NOTHING = new More(new long[0], List.of(), null);
  }

  private static final class Batch {
    private final long[] ticks = new long[EVENTS];
    private final int[] locations = new int[EVENTS];
    private final int[] types = new int[EVENTS];
    private final int[] regions = new int[EVENTS];
    private final int[] levels = new int[EVENTS];
    private @Nullable More[] more = new More[0];
    private int size;

    Batch fill(Walk walk) {
      more = new More[EVENTS];
      int at = 0;
      while (at < EVENTS && walk.next()) {
        take(at++, walk.location(), walk.event());
      }
      size = at;
      return this;
    }

    private void take(int at, int location, RecordStream event) {
      locations[at] = location;
      ticks[at] = event.ticks();
      types[at] = event.type();
      regions[at] = event.region();
      levels[at] = event.level();
      if (event.type() > LEAVE || !event.attributes().isEmpty()) {
        more[at] = new More(event.fields(), event.attributes(), event.partner());
      }
    }
  }

  private static final class InTurn implements Walk {
    private final TraceContent content;
    private RecordStream stream;
    private int location;

    InTurn(TraceContent content) {
      this.content = content;
      stream = content.open(0);
    }

    @Override
    public boolean next() {
      while (!stream.next()) {
        if (location + 1 == content.definitions().locations().size()) {
          return false;
        }
        stream = content.open(++location);
      }
      return true;
    }

    @Override
    public int location() {
      return location;
    }

    @Override
    public RecordStream event() {
      return stream;
    }
  }

  private final Walk walk;
  private Batch batch = new Batch();
  private @Nullable ForkJoinTask<Batch> coming;
  private int at;

  private ReadAhead(Walk walk) {
    this.walk = walk;
    coming = fill(new Batch());
  }

  /** By time, and then by location. */
  public static ReadAhead byTime(TraceContent content) {
    return new ReadAhead(new Merge(content));
  }

  /** One location after another. */
  public static ReadAhead byLocation(TraceContent content) {
    return new ReadAhead(new InTurn(content));
  }

  private ForkJoinTask<Batch> fill(Batch empty) {
    return ForkJoinTask.adapt(() -> empty.fill(walk)).fork();
  }

  @Override
  public boolean next() {
    return ++at < batch.size || nextBatch();
  }

  private boolean nextBatch() {
    if (coming == null) {
      return false;
    }
    Batch used = batch;
    batch = coming.join();
    coming = batch.size == EVENTS ? fill(used) : null;
    at = 0;
    return batch.size > 0;
  }

  /** The location of the event. */
  public int location() {
    return batch.locations[at];
  }

  @Override
  public long ticks() {
    return batch.ticks[at];
  }

  @Override
  public int type() {
    return batch.types[at];
  }

  @Override
  public int region() {
    return batch.regions[at];
  }

  @Override
  public int level() {
    return batch.levels[at];
  }

  private More more() {
    return Objects.requireNonNullElse(batch.more[at], More.NOTHING);
  }

  @Override
  public long[] fields() {
    return more().fields;
  }

  @Override
  public List<Attribute> attributes() {
    return more().attributes;
  }

  @Override
  public @Nullable Partner partner() {
    return more().partner;
  }

  /** Waits for the other core, so that nothing reads the content afterwards. */
  @Override
  public void close() {
    if (coming != null) {
      coming.quietlyJoin();
    }
  }
}
