package io.rankline.formats.slog;

import io.rankline.formats.output.ByteOutput;
import io.rankline.formats.output.Omissions;
import io.rankline.model.Location;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.TraceContent;
import io.rankline.model.TraceException;
import io.rankline.model.TraceWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** Writes SLOG 0.9, sorted by end time. A rank becomes a node, and its locations the threads. */
public final class SlogWriter implements TraceWriter {
  private static final int SMALLEST_FRAME = 1 << 16;
  private static final int LARGEST_FRAME = 1 << 26;

  /** Keeps the copies of open calls, which each frame has, to a small part of it. */
  private static final int FRAME_BYTES_A_LOCATION = 1 << 11;

  @Override
  public String id() {
    return "slog";
  }

  @Override
  public Losses write(TraceContent content, Path file) throws IOException {
    List<Location> locations = content.definitions().locations();
    if (locations.stream().filter(location -> location.thread() == 0).count() > 1 << Short.SIZE) {
      throw new TraceException(file, "SLOG holds at most 65,536 ranks");
    }
    long guess = Math.min((long) locations.size() * FRAME_BYTES_A_LOCATION, LARGEST_FRAME / 4);
    // How much is open at once shows only as the frames are filled.
    for (int frameBytes = (int) Math.max(SMALLEST_FRAME, guess); ; ) {
      try {
        return write(content, file, frameBytes);
      } catch (Frames.TooSmall tooSmall) {
        if (frameBytes == LARGEST_FRAME) {
          throw new TraceException(
              file, "too many calls and messages are open at once for SLOG's frames of 64 MiB");
        }
        Files.delete(file);
        frameBytes = Math.min(4 * frameBytes, LARGEST_FRAME);
      }
    }
  }

  private static Losses write(TraceContent content, Path file, int frameBytes) throws IOException {
    Losses losses =
        Omissions.of(
            content,
            Loss.Kind.COMMUNICATORS,
            Loss.Kind.LOCATION_NAMES,
            Loss.Kind.HOSTS,
            Loss.Kind.SOURCE_LINES);
    WrittenTypes types = new WrittenTypes(file, content.definitions(), losses);
    Frames frames;
    ProfileTable profile;
    long end;
    try (ByteOutput out = new ByteOutput(file)) {
      out.put(new byte[Header.BYTES]).bigEndian(0, Integer.BYTES); // an empty preview
      long threads = out.offset();
      int[] nodes = writeThreads(content.definitions().locations(), out);
      frames = new Frames(out, frameBytes, content.definitions().locations(), nodes);
      new IntervalWriter(content, types, frames, losses).write();
      long directory = out.offset();
      frames.writeDirectory();
      long statistics = out.offset();
      profile = types.profile();
      frames.statistics().write(profile, out);
      long recordTypes = out.offset();
      writeRecordTypes(profile, out);
      end = out.offset();
      ByteBuffer header = ByteBuffer.allocate(Header.BYTES).putInt(0).putInt(Header.NEWEST);
      header.putInt(frameBytes).putInt(0).putInt(frames.directoryCapacity());
      header.putShort((short) 0).putShort((short) 1).putShort((short) 0); // sorted by end time
      header.putLong(statistics).putLong(Header.BYTES).putLong(0);
      out.patch(0, header.putLong(threads).putLong(recordTypes).putLong(directory).array());
    }
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      frames.addCopies(channel);
      profile.write(channel.position(end), 0);
    }
    return losses;
  }

  /** Returns the node of each location. */
  private static int[] writeThreads(List<Location> locations, ByteOutput out) {
    int[] nodes = new int[locations.size()];
    out.bigEndian(nodes.length, Integer.BYTES);
    for (int i = 0, node = -1; i < nodes.length; i++) {
      Location location = locations.get(i);
      node += location.thread() == 0 ? 1 : 0;
      nodes[i] = node;
      out.bigEndian(node, Short.BYTES).bigEndian(location.thread(), Integer.BYTES);
      out.bigEndian(0, Long.BYTES).bigEndian(location.rank(), Integer.BYTES); // no ids of the OS
    }
    return nodes;
  }

  private static void writeRecordTypes(ProfileTable profile, ByteOutput out) {
    out.bigEndian(profile.entries().size(), Integer.BYTES);
    for (ProfileEntry entry : profile.entries()) {
      out.bigEndian(entry.type(), Short.BYTES).put(entry.piece().ordinal());
      out.bigEndian(0, Short.BYTES).bigEndian(entry.arguments().size(), Short.BYTES);
    }
  }
}
