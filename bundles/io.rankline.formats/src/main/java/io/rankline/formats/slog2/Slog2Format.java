package io.rankline.formats.slog2;

import io.rankline.formats.input.BinaryInput;
import io.rankline.formats.input.ListedBlocks;
import io.rankline.formats.input.Slice;
import io.rankline.formats.input.ThreadRows;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import io.rankline.model.TraceFormat;
import io.rankline.model.TraceReader;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A SLOG-2 file: a header, the nodes of a tree over time, and then the tables. A file that is cut
 * off has lost those first, so its nodes are found by their own sizes, and go without names.
 */
public final class Slog2Format implements TraceFormat {
  private static final int HEADER_BYTES = 108;
  private static final int VERSION_BYTES = 10;
  private static final int DIRECTORY_ENTRY_BYTES = 34;

  /** Where a node, and its entry in the directory, has the pointer to it. */
  private static final int NODE_POINTER = 22;

  private record Pointer(long offset, int bytes) {
    boolean liesWithin(long size) {
      return offset >= HEADER_BYTES && bytes > 0 && offset <= size - bytes;
    }
  }

  private record Header(String version, Pointer categories, Pointer lines, Pointer directory) {}

  @Override
  public String id() {
    return "slog2";
  }

  @Override
  public boolean recognises(Path file, byte[] head) {
    return new String(head, StandardCharsets.ISO_8859_1).startsWith("\0\nSLOG 2");
  }

  @Override
  public List<Path> files(Path file) {
    return List.of(file);
  }

  @Override
  public TraceReader open(Path file, Problems problems, Progress progress) throws IOException {
    long size = Files.size(file);
    Header header = BinaryInput.table(file, 0, size, "the header", Slog2Format::header);
    if (!header.version().matches("SLOG 2\\.0\\.[0-6]")) {
      throw new TraceException(file, 2, "a version from SLOG 2.0.0 to 2.0.6");
    }
    DefinitionsBuilder definitions = new DefinitionsBuilder(id());
    definitions.property("Version", header.version());
    boolean named = header.categories().liesWithin(size);
    boolean mapped = header.lines().liesWithin(size);
    boolean listed = header.directory().liesWithin(size);
    boolean cutOff = !named || !listed || (!mapped && header.lines().offset() != 0);
    if (cutOff) {
      problems.add(ProblemKind.TRUNCATED_FILE, () -> String.valueOf(file.getFileName()));
    }

    long[] offsets =
        listed
            ? table(file, header.directory(), "the directory", in -> directory(in, size))
            : walk(file);
    ListedBlocks nodes = new ListedBlocks(file, size, offsets, cutOff);
    boolean hasSummaries = header.version().endsWith("6");
    List<Categories.Stored> stored =
        named
            ? table(
                file,
                header.categories(),
                "the categories",
                in -> Categories.read(in, hasSummaries))
            : List.of();
    Categories categories = new Categories(file, stored, definitions);
    LineMap lines =
        mapped
            ? table(file, header.lines(), "the line maps", LineMap::read)
            : LineMap.identity(List.of());
    ThreadRows rows = new ThreadRows(file, "line", definitions);
    (lines.lines().isEmpty() ? findLines(file, nodes, progress) : lines).addRows(rows);
    Slice.Decoder slices =
        (index, output) ->
            nodes.read(index, output, new NodeDecoder(file, categories, rows, output));
    return new TraceReader(definitions, Slice.parts(nodes.slices(), slices)).asUnordered();
  }

  private static <T> T table(Path file, Pointer pointer, String name, BinaryInput.Parser<T> parser)
      throws IOException {
    return BinaryInput.table(
        file, pointer.offset(), pointer.offset() + pointer.bytes(), name, parser);
  }

  private static Header header(BinaryInput in) throws IOException {
    in.nextShort();
    String version = in.nextText(VERSION_BYTES);
    in.take(12); // the shape of the tree
    Pointer categories = pointer(in);
    pointer(in); // methods
    Pointer lines = pointer(in);
    pointer(in); // the root
    return new Header(version, categories, lines, pointer(in));
  }

  private static Pointer pointer(BinaryInput in) throws IOException {
    return new Pointer(in.nextLong(), in.nextInt());
  }

  private static long[] directory(BinaryInput in, long size) throws IOException {
    long[] offsets = new long[in.nextCount(DIRECTORY_ENTRY_BYTES)];
    for (int i = 0; i < offsets.length; i++) {
      in.take(NODE_POINTER);
      Pointer node = pointer(in);
      BinaryInput.check(node.liesWithin(size));
      offsets[i] = node.offset();
    }
    return offsets;
  }

  /** The nodes that follow the header, each of which points to itself. */
  private static long[] walk(Path file) throws IOException {
    LongArrayList offsets = new LongArrayList();
    ByteBuffer node = ByteBuffer.allocate(NodeDecoder.HEADER_BYTES);
    try (FileChannel channel = FileChannel.open(file)) {
      for (long at = HEADER_BYTES;
          channel.read(node.clear(), at) == node.capacity() && node.getLong(NODE_POINTER) == at;
          at += Math.max(node.capacity(), node.getInt(NODE_POINTER + Long.BYTES))) {
        offsets.add(at);
      }
    }
    return offsets.toLongArray();
  }

  /** Decodes all nodes for their line ids alone, so that the rows can be in order. */
  private static LineMap findLines(Path file, ListedBlocks nodes, Progress progress)
      throws IOException {
    DefinitionsBuilder found = new DefinitionsBuilder("");
    Categories none = new Categories(file, List.of(), found);
    ThreadRows rows = new ThreadRows(file, "line", found);
    Slice.survey(
        nodes.slices(),
        (index, output) -> {
          nodes.read(index, output, new NodeDecoder(file, none, rows, output));
          return index;
        },
        progress);
    return LineMap.identity(
        found.build().locations().stream().map(line -> (int) line.id()).toList());
  }
}
