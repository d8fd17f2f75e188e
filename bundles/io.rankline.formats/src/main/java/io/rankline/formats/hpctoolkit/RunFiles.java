package io.rankline.formats.hpctoolkit;

import io.rankline.formats.input.BinaryInput;
import io.rankline.formats.input.Slice;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the timelines in {@code .hpctrace} files, or in {@code experiment.mt}, which joins them.
 */
final class RunFiles {
  static final int INDEX = 8;
  static final int INDEX_ENTRY_BYTES = 16;

  private static final long TRAILER = 0xffffffffdeadf00dL;
  private static final int OLD_HEADER_BYTES = 24;
  private static final int HEADER_BYTES = 32;
  private static final int VERSION = 18;
  private static final int HAS_METRIC = 1;

  /**
   * Program, rank, thread, host, process and generation, which very old names lack. The host has
   * eight digits, and the rank six or more, which settles a program's name that ends in a number.
   */
  private static final Pattern NAME =
      Pattern.compile(".*-(\\d{6,9})-(\\d{3,9})-(\\p{XDigit}+)-\\d+(-\\d+)?\\.hpctrace");

  private record Entry(long rank, long thread, long offset) {}

  private RunFiles() {}

  /** The timelines of files, in their order. */
  static List<Timeline> unmerged(List<Path> files, Problems problems) throws IOException {
    List<Timeline> timelines = new ArrayList<>();
    for (Path file : files) {
      Matcher name = NAME.matcher(String.valueOf(file.getFileName()));
      Place place =
          name.matches()
              ? Place.ofThread(
                  Long.parseLong(name.group(1)), Long.parseLong(name.group(2)), name.group(3))
              : Place.unknown(timelines.size());
      try (FileChannel channel = FileChannel.open(file)) {
        Timeline timeline = timeline(place, channel, new Slice(file, 0, channel.size()), problems);
        if (timeline.samples().bytes() % timeline.recordBytes() != 0) {
          cutOff(file, problems);
        }
        timelines.add(timeline);
      }
    }
    return timelines;
  }

  /** The timelines of a merged file, in its order. */
  static List<Timeline> merged(Path file, Problems problems) throws IOException {
    long size = Files.size(file);
    List<Entry> index = BinaryInput.table(file, 0, size, "the index", RunFiles::index);
    long end = size - Long.BYTES;
    if (BinaryInput.table(file, end, size, "the trailer", BinaryInput::nextLong) != TRAILER) {
      cutOff(file, problems);
      end = size;
    }
    List<Timeline> timelines = new ArrayList<>();
    try (FileChannel channel = FileChannel.open(file)) {
      for (int i = 0; i < index.size(); i++) {
        Entry entry = index.get(i);
        long to = i + 1 < index.size() ? Math.min(end, index.get(i + 1).offset()) : end;
        Place place = Place.ofThread(entry.rank(), entry.thread(), "");
        Slice stored = new Slice(file, Math.min(entry.offset(), end), to);
        boolean lost = to == size && stored.bytes() < HEADER_BYTES;
        timelines.add(timeline(place, channel, stored, lost ? new Problems() : problems));
      }
    }
    return timelines;
  }

  private static List<Entry> index(BinaryInput in) throws IOException {
    in.nextInt();
    List<Entry> entries = new ArrayList<>();
    long reached = 0;
    for (int left = in.nextCount(INDEX_ENTRY_BYTES); left > 0; left--) {
      Entry entry =
          new Entry(
              Integer.toUnsignedLong(in.nextInt()),
              Integer.toUnsignedLong(in.nextInt()),
              in.nextLong());
      BinaryInput.check(entry.offset() >= reached);
      reached = entry.offset();
      entries.add(entry);
    }
    return entries;
  }

  private static Timeline timeline(
      Place place, FileChannel channel, Slice stored, Problems problems) throws IOException {
    Path file = stored.file();
    ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
    channel.read(header, stored.from());
    boolean old =
        new String(header.array(), VERSION, 5, StandardCharsets.ISO_8859_1).equals("01.00");
    long from = stored.from() + (old ? OLD_HEADER_BYTES : HEADER_BYTES);
    if (from > stored.to()) {
      cutOff(file, problems);
    } else if (FileKind.of(header.array()) != FileKind.RUN_TRACE) {
      problems.add(
          ProblemKind.MALFORMED_RECORD, () -> file.getFileName() + ", byte " + stored.from());
    } else {
      boolean hasMetric = !old && (header.getLong(OLD_HEADER_BYTES) & HAS_METRIC) != 0;
      int recordBytes = Timeline.RECORD_BYTES + (hasMetric ? Integer.BYTES : 0);
      return new Timeline(place, new Slice(file, from, stored.to()), recordBytes, true);
    }
    return new Timeline(place, new Slice(file, 0, 0), Timeline.RECORD_BYTES, true);
  }

  private static void cutOff(Path file, Problems problems) {
    problems.add(ProblemKind.TRUNCATED_FILE, () -> String.valueOf(file.getFileName()));
  }
}
