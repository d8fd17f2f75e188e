package io.rankline.tests.writers;

import io.rankline.tests.writers.Intervals.Interval;
import io.rankline.tests.writers.Slog2File.Category;
import io.rankline.tests.writers.Slog2File.Drawable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Writes SLOG-2, each node after those below it, so that the longest states come last. */
public record Slog2Writer(int revision, int leafDrawables) implements TraceWriter {
  private static final int MESSAGE = 99;
  private static final byte[] NO_INFO = {};

  @Override
  public String format() {
    return "slog2";
  }

  @Override
  public int eventsPerRecord() {
    return 2;
  }

  @Override
  public Path write(Run run, Path folder) throws IOException {
    List<Category> categories = new ArrayList<>();
    for (State state : State.values()) {
      categories.add(new Category(state.ordinal(), state.label(), Slog2File.STATE, 0xff0000, ""));
    }
    categories.add(
        new Category(
            MESSAGE, "message", Slog2File.ARROW, 0xffffff, "dd", "msg_tag=", ", msg_size="));
    List<int[]> lines =
        IntStream.range(0, run.ranks()).mapToObj(rank -> new int[] {rank, rank}).toList();
    Path file = folder.resolve("run.slog2");
    try (Slog2File out = new Slog2File(file, revision, categories, List.of("world_rank"), lines)) {
      List<Interval> root = new ArrayList<>();
      List<Interval> waiting = new ArrayList<>();
      Intervals.replay(
          run,
          batch -> {
            batch.forEach(
                interval -> (interval.state == State.MAIN ? root : waiting).add(interval));
            if (waiting.size() >= 4 * leafDrawables) {
              writeTree(out, 2, waiting);
              waiting.clear();
            }
          });
      writeTree(out, 2, waiting);
      writeNode(out, 3, root);
    }
    return file;
  }

  private void writeTree(Slog2File out, int depth, List<Interval> byStart) throws IOException {
    List<Interval> own = byStart;
    if (depth > 0 && !byStart.isEmpty()) {
      long middle = byStart.get(byStart.size() / 2).start;
      writeTree(out, depth - 1, byStart.stream().filter(one -> one.end < middle).toList());
      writeTree(out, depth - 1, byStart.stream().filter(one -> one.start >= middle).toList());
      own = byStart.stream().filter(one -> one.start < middle && one.end >= middle).toList();
    }
    writeNode(out, depth, own);
  }

  private void writeNode(Slog2File out, int depth, List<Interval> byStart) throws IOException {
    List<Interval> sorted = new ArrayList<>(byStart);
    if (revision == 0) {
      sorted.sort(Comparator.comparingLong(one -> -one.end));
    }
    List<Drawable> arrows = new ArrayList<>();
    List<Drawable> states = new ArrayList<>();
    for (Interval one : sorted) {
      State state = one.state;
      if (state == null) {
        byte[] info = ByteBuffer.allocate(8).putInt(one.tag).putInt(one.bytes).array();
        arrows.add(Drawable.of(MESSAGE, info, one.start, one.rank, one.end, one.receiver));
      } else {
        states.add(Drawable.of(state.ordinal(), NO_INFO, one.start, one.rank, one.end, one.rank));
      }
    }
    out.node(depth, arrows, states);
  }
}
