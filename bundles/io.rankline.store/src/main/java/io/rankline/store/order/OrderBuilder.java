package io.rankline.store.order;

import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.TraceFormat;
import io.rankline.model.TraceReader;
import io.rankline.store.Index;
import io.rankline.store.RecordCursor;
import io.rankline.store.Track;
import io.rankline.store.build.IndexBuilder;
import io.rankline.store.build.Meter;
import it.unimi.dsi.fastutil.objects.ObjectHeapPriorityQueue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Writes an {@link Order} in one walk through all locations of an index side by side. */
public final class OrderBuilder {
  private final Order.Rules rules;
  private final Steps steps;
  private final StateOrder states;
  private final MessageOrder messages;
  private final RowFile.Writer events;
  private final boolean sampled;
  private final boolean hasLoneEvents;
  private final Map<Integer, Lane> lanes = new TreeMap<>();

  private OrderBuilder(
      Index index,
      Order.Rules rules,
      Steps steps,
      StateOrder states,
      MessageOrder messages,
      RowFile.Writer events) {
    this.rules = rules;
    this.steps = steps;
    this.states = states;
    this.messages = messages;
    this.events = events;
    sampled = index.manifest().definitions().unrecorded().contains(Definitions.Unrecorded.CALLS);
    List<Long> counts = index.manifest().eventsByType();
    hasLoneEvents =
        IntStream.range(0, counts.size())
            .anyMatch(type -> counts.get(type) > 0 && rules.eventTypes().get(type));
    for (int location = 0; location < index.manifest().locations().size(); location++) {
      if (!index.track(location).isEmpty()) {
        lanes.put(location, new Lane(location, index.track(location)));
      }
    }
  }

  /**
   * Builds in an empty folder, whose {@link IndexBuilder#spillFolder} is the caller's to remove.
   */
  public static void build(
      TraceFormat format, Path file, Index index, Order.Rules rules, Path folder, Progress progress)
      throws IOException {
    Meter meter = new Meter(progress);
    Steps steps = new Steps(meter);
    Path spills = Files.createDirectories(IndexBuilder.spillFolder(folder));
    int regions = index.manifest().definitions().regions().size();
    try (StateOrder states = new StateOrder(folder, regions, rules.followsUpshot());
        MessageOrder messages = new MessageOrder(folder, spills, steps);
        RowFile.Writer events = Order.Table.EVENTS.create(folder)) {
      OrderBuilder builder = new OrderBuilder(index, rules, steps, states, messages, events);
      TraceReader reader =
          rules.followsUpshot() ? format.open(file, new Problems(), meter.opening(0.2)) : null;
      steps.phase(0.95, index.events() + 2 * index.manifest().messages());
      messages.collect(index);
      if (reader != null) {
        new FileOrder(builder::takeTurn).read(reader);
      } else {
        builder.walkByTime();
      }
      states.finish();
      events.finish();
      messages.finish();
      progress.advance(1);
    } catch (UncheckedIOException fault) {
      throw fault.getCause();
    }
  }

  private void takeTurn(int location) {
    Lane lane = lanes.get(location);
    if (lane != null) {
      lane.takeEvent();
    }
  }

  private void walkByTime() {
    ObjectHeapPriorityQueue<Lane> earliest = new ObjectHeapPriorityQueue<>();
    for (Lane lane : lanes.values()) {
      if (lane.findNumbered()) {
        earliest.enqueue(lane);
      }
    }
    while (!earliest.isEmpty()) {
      earliest.first().number();
      if (earliest.first().findNumbered()) {
        earliest.changed();
      } else {
        earliest.dequeue();
      }
    }
  }

  /** The place that the walk has reached on one location. */
  private final class Lane implements Comparable<Lane> {
    private final int location;
    private final RecordCursor records;
    private final StateOrder.Stack stack;
    private long ticks;

    Lane(int location, Track track) {
      this.location = location;
      records = track.recordsFrom(Long.MIN_VALUE);
      stack = states.new Stack(location);
    }

    /** Moves to the next record that gets a number; false if there is none. */
    boolean findNumbered() {
      while (step()) {
        if (isNumbered()) {
          ticks = records.ticks();
          return true;
        }
      }
      return false;
    }

    /** Takes exactly one event. */
    void takeEvent() {
      while (step() && !records.isEvent()) {
        // Attributes belong to the event that follows.
      }
      int type = records.type();
      if (isNumbered()) {
        number();
      } else if (type == EventKind.SEND.ordinal() || type == EventKind.RECEIVE.ordinal()) {
        messages.half(
            type == EventKind.SEND.ordinal(), location, records.ticks(), records.fields());
      }
    }

    private boolean step() {
      if (!records.next()) {
        return false;
      }
      if (records.enters()) {
        stack.begin(records);
      }
      if (records.isEvent()) {
        steps.take();
      }
      return true;
    }

    /** A frame that ends with no event was never left, unless samples are all that there is. */
    private boolean isNumbered() {
      return records.level() == 0
          ? hasLoneEvents && records.isEvent() && rules.eventTypes().get(records.type())
          : !records.enters() && (records.isEvent() || sampled);
    }

    void number() {
      if (records.level() == 0) {
        events.add(records.type(), location, records.ticks());
      } else {
        stack.end(records);
      }
    }

    @Override
    public int compareTo(Lane other) {
      return ticks != other.ticks
          ? Long.compare(ticks, other.ticks)
          : Integer.compare(location, other.location);
    }
  }
}
