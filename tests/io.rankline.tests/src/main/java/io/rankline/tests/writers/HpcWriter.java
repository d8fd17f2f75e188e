package io.rankline.tests.writers;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Writes an HPCToolkit database in one of its layouts. A run gets a sample at each event. */
public record HpcWriter(Layout layout) implements TraceWriter {
  /** How a database is stored. */
  public enum Layout {
    V4,
    EARLY,
    MERGED,
    /** With microseconds and the short headers of 2011. */
    UNMERGED
  }

  /** A timeline. Threads from 500 on are GPU streams. */
  public record Line(int rank, int thread) {}

  /** Takes samples. {@code line} is an index into the list of timelines. */
  public interface Samples {
    /** Takes the next sample of a timeline. */
    void add(int line, long nanos, int contextId) throws IOException;
  }

  /** Gives the same samples each time, so that they can be counted before they are written. */
  public interface Source {
    /** Gives all samples. */
    void replay(Samples samples) throws IOException;
  }

  @Override
  public String format() {
    return "hpctoolkit";
  }

  @Override
  public boolean recordsCalls() {
    return false;
  }

  @Override
  public boolean statesItsExtent() {
    return layout != Layout.UNMERGED;
  }

  @Override
  public Path write(Run run, Path folder) throws IOException {
    HpcContext root = HpcContext.root();
    int last = run.ranks() - 1;
    // Real files are not in the order of ranks either.
    List<Line> lines = IntStream.rangeClosed(0, last).mapToObj(i -> new Line(last - i, 0)).toList();
    return write(folder, root, lines, samples -> run.replay(new Sampler(root, last, samples)));
  }

  private static final class Sampler implements Recorder {
    private final List<Deque<HpcContext>> stacks = new ArrayList<>();
    private final Samples samples;

    Sampler(HpcContext root, int lastRank, Samples samples) {
      this.samples = samples;
      while (stacks.size() <= lastRank) {
        stacks.add(new ArrayDeque<>(List.of(root)));
      }
    }

    @Override
    public void call(int rank, long micros, State state, boolean enters) throws IOException {
      Deque<HpcContext> stack = stacks.get(rank);
      if (enters) {
        stack.push(stack.element().call(state.label()).line(1));
      } else {
        stack.pop();
      }
      message(rank, micros, false, 0, 0, 0);
    }

    @Override
    public void message(int rank, long micros, boolean sends, int partner, int tag, int bytes)
        throws IOException {
      samples.add(stacks.size() - 1 - rank, 1000 * micros, stacks.get(rank).element().id());
    }
  }

  /** Writes a database, and returns its main file. */
  public Path write(Path folder, HpcContext root, List<Line> lines, Source source)
      throws IOException {
    long[] sizes = new long[lines.size()];
    source.replay((line, _, _) -> sizes[line] += 12);
    List<Cursor> cursors =
        switch (layout) {
          case V4, EARLY -> startTraceDb(folder, lines, sizes);
          case MERGED -> startMerged(folder.resolve("experiment.mt"), lines, sizes);
          case UNMERGED -> startUnmerged(folder, lines);
        };
    source.replay((line, nanos, id) ->
        cursors.get(line).put(layout == Layout.UNMERGED ? nanos / 1000 : nanos, id));
    for (Cursor cursor : cursors) {
      cursor.flush();
    }
    if (layout == Layout.V4) {
      put(folder.resolve("meta.db"), 0, root.meta());
      return folder.resolve("meta.db");
    }
    String version = layout == Layout.EARLY ? "4.0" : layout == Layout.MERGED ? "2.2" : "2.0";
    return Files.writeString(folder.resolve("experiment.xml"), root.xml(version));
  }

  /** Where a timeline's next samples go. */
  private final class Cursor {
    private final ByteBuffer samples =
        ByteBuffer.allocate(12 << 12)
            .order(layout == Layout.V4 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    private final Path file;
    private long offset;

    Cursor(Path file, long offset) {
      this.file = file;
      this.offset = offset;
    }

    void put(long ticks, int id) throws IOException {
      if (!samples.putLong(ticks).putInt(id).hasRemaining()) {
        flush();
      }
    }

    void flush() throws IOException {
      offset += HpcWriter.put(file, offset, samples.flip());
      samples.clear();
    }
  }

  private static int put(Path file, long offset, ByteBuffer bytes) throws IOException {
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      return channel.write(bytes, offset);
    }
  }

  private static ByteBuffer ascii(String text) {
    return ByteBuffer.wrap(text.getBytes(StandardCharsets.US_ASCII));
  }

  /** The start of a file whose first section is an array, up to where that begins. */
  private ByteBuffer startTable(String tag, String earlyTag, int count, int stride) {
    int capacity = 128 + 128 * count;
    if (layout == Layout.EARLY) {
      ByteBuffer out = ByteBuffer.allocate(capacity).put(ascii("HPCPROF-" + earlyTag + "\1\0"));
      return out.putInt(count)
          .putShort((short) 2)
          .putLong((long) count * stride)
          .putLong(56)
          .position(56);
    }
    ByteBuffer out = HpcContext.startFile(tag, 2, capacity);
    out.putLong(64).putInt(count).putInt(stride).position(64 + count * stride);
    HpcContext.endSection(out, 0, 48);
    return out.position(64);
  }

  private List<Cursor> startTraceDb(Path folder, List<Line> lines, long[] sizes)
      throws IOException {
    Path file = folder.resolve("trace.db");
    int stride = layout == Layout.EARLY ? 22 : 24;
    ByteBuffer out = startTable("trce", "tracedb_", lines.size(), stride);
    long offset = out.position() + (long) stride * lines.size();
    List<Cursor> cursors = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      cursors.add(new Cursor(file, offset));
      out.putInt(lines.size() - i).position(out.position() + stride - 20);
      out.putLong(offset).putLong(offset += sizes[i]);
    }
    put(file, 0, out.flip());
    put(file, offset, ascii(layout == Layout.EARLY ? "" : "trace.db"));
    writeProfiles(folder.resolve("profile.db"), lines);
    return cursors;
  }

  /** The profiles stand in the reverse order of the timelines, after the summary. */
  private void writeProfiles(Path file, List<Line> lines) throws IOException {
    int stride = layout == Layout.EARLY ? 52 : 48;
    ByteBuffer out = startTable("prof", "profdb__", lines.size() + 1, stride);
    int profiles = out.position();
    int tuples = profiles + stride * (lines.size() + 1);
    out.position(tuples);
    for (int i = 0; i < lines.size(); i++) {
      Line line = lines.get(i);
      out.putLong(
          profiles + stride * (lines.size() - i) + (layout == Layout.EARLY ? 0 : 32),
          out.position());
      out.putShort((short) 3).position(out.position() + (layout == Layout.EARLY ? 0 : 6));
      putLevel(out, "NODE", true, 0xa0 + line.rank() / 4);
      putLevel(out, "RANK", false, line.rank());
      putLevel(out, line.thread() < 500 ? "THREAD" : "GPUSTREAM", false, line.thread());
    }
    if (layout == Layout.EARLY) {
      out.putLong(40, out.position() - tuples).putLong(48, tuples);
    } else {
      HpcContext.endSection(out, 1, tuples);
    }
    put(file, 0, out.flip());
  }

  private void putLevel(ByteBuffer out, String name, boolean physical, int id) {
    int kind = HpcContext.LEVELS.indexOf(name);
    int physicalId = physical ? id : BlockOutput.GARBAGE;
    int logicalId = physical ? BlockOutput.GARBAGE : id;
    if (layout == Layout.EARLY) {
      out.putShort((short) (kind | (physical ? 0 : 3 << 14)))
          .putLong(physicalId)
          .putLong(logicalId);
    } else {
      out.putShort((short) kind)
          .putShort((short) (physical ? 1 : 0))
          .putInt(logicalId)
          .putLong(physicalId);
    }
  }

  private List<Cursor> startMerged(Path file, List<Line> lines, long[] sizes) throws IOException {
    ByteBuffer index = ByteBuffer.allocate(8 + 16 * lines.size()).putInt(3).putInt(lines.size());
    long offset = index.capacity();
    List<Cursor> cursors = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      index.putInt(lines.get(i).rank()).putInt(lines.get(i).thread()).putLong(offset);
      offset += put(file, offset, ascii("HPCRUN-trace______01.01b" + "\0".repeat(8)));
      cursors.add(new Cursor(file, offset));
      offset += sizes[i];
    }
    put(file, 0, index.flip());
    put(file, offset, ByteBuffer.allocate(8).putLong(0, 0xffffffffdeadf00dL));
    return cursors;
  }

  private List<Cursor> startUnmerged(Path folder, List<Line> lines) throws IOException {
    List<Cursor> cursors = new ArrayList<>();
    for (Line line : lines) {
      String name = "my-solver-2-%06d-%03d-a8c01a67-4711-0.hpctrace";
      Path file = folder.resolve(String.format(Locale.ROOT, name, line.rank(), line.thread()));
      cursors.add(new Cursor(file, put(file, 0, ascii("HPCRUN-trace______01.00b"))));
    }
    return cursors;
  }
}
