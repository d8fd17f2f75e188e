package io.rankline.formats.otf2;

import io.rankline.formats.output.ByteOutput;
import io.rankline.formats.output.Names;
import io.rankline.formats.output.Omissions;
import io.rankline.model.Definitions;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.TraceContent;
import io.rankline.model.TraceException;
import io.rankline.model.TraceWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Writes an archive of OTF2 3.0, little-endian, with global ids throughout. */
public final class Otf2Writer implements TraceWriter {
  /** The least that the library takes: its readers hold a chunk of each location. */
  private static final int CHUNK_BYTES = 1 << 18;

  private static final int LARGEST_CHUNK = 1 << 24;
  private static final int MEMBER_BYTES = 9;

  @Override
  public String id() {
    return "otf2";
  }

  @Override
  public Losses write(TraceContent content, Path file) throws IOException {
    Definitions all = content.definitions();
    // The largest group must fit one chunk.
    long largest = (long) MEMBER_BYTES * Math.max(all.locations().size(), all.regions().size());
    long definitionChunk = Math.max(CHUNK_BYTES, Long.highestOneBit(largest + 1024) << 1);
    if (definitionChunk > LARGEST_CHUNK) {
      throw new TraceException(file, "OTF2 cannot list so many locations or regions");
    }
    Losses losses = Omissions.of(content, Loss.Kind.COLORS);
    Path folder = Files.createDirectory(Anchor.beside(file, ""));
    long records;
    try (ChunkOutput out = new ChunkOutput(Anchor.beside(file, ".def"), (int) definitionChunk)) {
      GlobalWriter global = new GlobalWriter(content, out, losses);
      Topology topology = global.topology();
      losses.addAll(
          content.forEachLocation(location -> {
            String name = Long.toUnsignedString(topology.id(location));
            new ChunkOutput(folder.resolve(name + ".def"), (int) definitionChunk).close();
            try (ChunkOutput events = new ChunkOutput(folder.resolve(name + ".evt"), CHUNK_BYTES)) {
              return new EventEncoder(content, global, location, events).write();
            }
          }));
      global.finish();
      records = out.records();
    }
    writeAnchor(file, all, definitionChunk, records);
    return losses;
  }

  private static void writeAnchor(Path file, Definitions all, long definitionChunk, long records)
      throws IOException {
    try (ByteOutput out = new ByteOutput(file)) {
      out.put(Records.CHUNK_HEADER).put(Records.LITTLE_ENDIAN).text("OTF2\0");
      out.put(3).put(2); // the versions of the anchor and of the trace's format
      out.put(3).put(0).put(2); // that of the library whose layouts these are
      out.littleEndian(CHUNK_BYTES, Long.BYTES).littleEndian(definitionChunk, Long.BYTES);
      out.put(1).put(1); // plain files, not compressed
      out.littleEndian(all.locations().size(), Long.BYTES).littleEndian(records, Long.BYTES);
      out.text(Names.oneLine(all.properties().getOrDefault("Machine", "")) + "\0Rankline\0");
      out.text(Names.oneLine(all.properties().getOrDefault("Description", "")) + "\0");
      out.littleEndian(0, Integer.BYTES); // properties
      out.littleEndian(
          Integer.toUnsignedLong(all.regions().size()) << 32 | records, Long.BYTES); // id
      out.littleEndian(0, Long.BYTES).put(2).put(1).put(0); // no snapshots, no thumbnails; the end
    }
  }

  @Override
  public List<Path> companions(Path file) throws IOException {
    Path folder = Anchor.beside(file, "");
    if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS) && !holdsOnlyEvents(folder)) {
      throw new TraceException(
          folder, "is in the way: an OTF2 archive keeps its events in a folder of this name");
    }
    return Stream.of(folder, Anchor.beside(file, ".def"), Anchor.beside(file, ".marker"))
        .filter(path -> Files.exists(path, LinkOption.NOFOLLOW_LINKS))
        .toList();
  }

  private static boolean holdsOnlyEvents(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return false;
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.allMatch(file ->
          String.valueOf(file.getFileName()).matches("[0-9]+\\.(evt|def|snap)")
              && Files.isRegularFile(file));
    }
  }
}
