package io.rankline.tests.writers;

import io.rankline.tests.writers.Intervals.Interval;
import io.rankline.tests.writers.SlogFile.Item;
import io.rankline.tests.writers.SlogFile.Place;
import io.rankline.tests.writers.SlogFile.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writes SLOG-1.
 *
 * @param inPieces whether main and the time steps are cut into pieces, as IBM's tools do
 */
public record SlogWriter(int minor, boolean inPieces) implements TraceWriter {
  private static final Type ARROW =
      new Type(999, SlogFile.WHOLE, "message", "forward arrow", "white", 0);

  @Override
  public String format() {
    return "slog";
  }

  @Override
  public boolean recordsTagsAndSizes() {
    return false;
  }

  @Override
  public int eventsPerRecord() {
    return 2;
  }

  @Override
  public Path write(Run run, Path folder) throws IOException {
    List<Type> types = new ArrayList<>();
    for (State state : State.values()) {
      for (int bebits = 0; bebits <= SlogFile.WHOLE; bebits++) {
        types.add(new Type(state.ordinal(), bebits, "state", state.label(), "red:gray", 0));
      }
    }
    List<Type> used = new ArrayList<>(types);
    used.removeIf(type -> type.bebits() != SlogFile.WHOLE && !isCut(State.values()[type.type()]));
    used.add(ARROW);
    List<Place> places =
        IntStream.range(0, run.ranks()).mapToObj(rank -> new Place(rank, 0, rank)).toList();
    Path file = folder.resolve("run.slog");
    int frameBytes = Math.max(4096, 2048 * run.ranks());
    try (SlogFile out = new SlogFile(file, minor, frameBytes, run.steps() + 1, used, places)) {
      List<Item> waiting = new ArrayList<>();
      Intervals.replay(
          run,
          batch -> {
            batch.forEach(interval -> addItems(interval, types, places, waiting));
            writeUpTo(batch.getLast().start, waiting, out);
          });
      writeUpTo(Long.MAX_VALUE, waiting, out);
    }
    return file;
  }

  private boolean isCut(State state) {
    return inPieces && (state == State.MAIN || state == State.STEP);
  }

  private void addItems(Interval interval, List<Type> types, List<Place> places, List<Item> items) {
    State state = interval.state;
    long start = interval.start;
    long end = interval.end;
    List<Place> place = List.of(places.get(interval.rank));
    if (state == null) {
      items.add(new Item(ARROW, start, end, List.of(place.get(0), places.get(interval.receiver))));
    } else if (isCut(state)) {
      int first = 4 * state.ordinal();
      long middle = (start + end) / 2;
      items.add(new Item(types.get(first + SlogFile.BEGIN), start, start + 1, place));
      items.add(new Item(types.get(first + SlogFile.MIDDLE), middle, middle + 1, place));
      items.add(new Item(types.get(first + SlogFile.END), end - 1, end, place));
    } else {
      items.add(new Item(types.get(4 * state.ordinal() + SlogFile.WHOLE), start, end, place));
    }
  }

  private static void writeUpTo(long micros, List<Item> waiting, SlogFile out) throws IOException {
    waiting.sort(Comparator.comparingLong(Item::startMicros));
    int count = 0;
    for (; count < waiting.size() && waiting.get(count).startMicros() <= micros; count++) {
      out.add(waiting.get(count));
    }
    waiting.subList(0, count).clear();
  }
}
