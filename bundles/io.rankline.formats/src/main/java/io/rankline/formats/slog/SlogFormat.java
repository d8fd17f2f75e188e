package io.rankline.formats.slog;

import io.rankline.formats.input.BinaryInput;
import io.rankline.formats.input.ListedBlocks;
import io.rankline.formats.input.Slice;
import io.rankline.formats.input.ThreadRows;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.Location;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.TraceFormat;
import io.rankline.model.TraceReader;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A SLOG-1 file: a header, tables, and frames of finished intervals. */
public final class SlogFormat implements TraceFormat {
  private static final int THREAD_BYTES = 18;
  private static final int DIRECTORY_ENTRY_BYTES = 24;

  private record ThreadEntry(int node, int thread, int rank) {}

  @Override
  public String id() {
    return "slog";
  }

  @Override
  public boolean recognises(Path file, byte[] head) {
    return Header.begins(head);
  }

  @Override
  public List<Path> files(Path file) {
    return List.of(file);
  }

  @Override
  public TraceReader open(Path file, Problems problems, Progress progress) throws IOException {
    long size = Files.size(file);
    Header header = Header.read(file, size);
    DefinitionsBuilder definitions = new DefinitionsBuilder(id());
    definitions.property("Version", "0." + header.minor());
    IntervalTypes types =
        new IntervalTypes(
            file,
            ProfileTable.read(file),
            BinaryInput.table(
                file,
                header.recordTypes(),
                size,
                "the record definitions",
                IntervalTypes::readAssociations),
            definitions);
    ThreadRows rows = new ThreadRows(file, "thread", definitions);
    addRows(
        BinaryInput.table(file, header.threads(), size, "the thread table", SlogFormat::threads),
        rows);

    LongArrayList offsets =
        BinaryInput.table(
            file, header.directory(), size, "the frame directory", in -> frames(in, size));
    boolean cutOff = offsets.longStream().anyMatch(at -> at < 0 || at > size - header.frameBytes());
    if (cutOff) {
      problems.add(ProblemKind.TRUNCATED_FILE, () -> String.valueOf(file.getFileName()));
    }
    ListedBlocks frames = new ListedBlocks(file, size, offsets.toLongArray(), cutOff);
    FrameDecoder.Tables tables =
        new FrameDecoder.Tables(
            file, header.isOld(), rows, types, new Seams(file, frames.slices().size(), types));
    Slice.Decoder slices =
        (index, output) -> {
          FrameDecoder decoder = new FrameDecoder(tables, output);
          frames.read(index, output, decoder);
          decoder.finish(index);
        };
    return new TraceReader(definitions, Slice.parts(frames.slices(), slices))
        .asUnordered()
        .keptInOneProcess();
  }

  static long threadId(int node, int thread) {
    return (long) node << Integer.SIZE | Integer.toUnsignedLong(thread);
  }

  private static List<ThreadEntry> threads(BinaryInput in) throws IOException {
    Map<Long, ThreadEntry> threads = new TreeMap<>();
    for (int left = in.nextCount(THREAD_BYTES); left > 0; left--) {
      int at = in.take(THREAD_BYTES);
      ThreadEntry entry = new ThreadEntry(in.shortAt(at), in.intAt(at + 2), in.intAt(at + 14));
      threads.putIfAbsent(threadId(entry.node(), entry.thread()), entry);
    }
    return List.copyOf(threads.values());
  }

  private static void addRows(List<ThreadEntry> threads, ThreadRows rows) {
    // A rank runs on one node. Where the application ids say otherwise, they are no ranks.
    Map<Integer, Integer> nodes = new HashMap<>();
    boolean ranked =
        threads.stream()
            .allMatch(
                t -> t.rank() >= 0 && nodes.computeIfAbsent(t.rank(), _ -> t.node()) == t.node());
    List<ThreadEntry> sorted = new ArrayList<>(threads);
    sorted.sort(Comparator.comparingInt(ranked ? ThreadEntry::rank : ThreadEntry::node));
    for (ThreadEntry entry : sorted) {
      rows.add(
          threadId(entry.node(), entry.thread()),
          ranked ? entry.rank() : entry.node(),
          ranked ? "Rank " + entry.rank() : "Node " + entry.node(),
          "Thread " + Integer.toUnsignedString(entry.thread()),
          "Node " + entry.node(),
          Location.Kind.THREAD);
    }
  }

  /** The offsets of the frames. A directory that lies past the end counts as such a frame. */
  private static LongArrayList frames(BinaryInput in, long size) throws IOException {
    LongArrayList offsets = new LongArrayList();
    while (true) {
      in.nextLong();
      long next = in.nextLong();
      for (int left = in.nextCount(DIRECTORY_ENTRY_BYTES); left > 0; left--) {
        offsets.add(in.longAt(in.take(DIRECTORY_ENTRY_BYTES)));
      }
      if (next >= size) {
        offsets.add(next);
      }
      if (next == 0 || next >= size) {
        return offsets;
      }
      in.moveTo(next);
    }
  }
}
