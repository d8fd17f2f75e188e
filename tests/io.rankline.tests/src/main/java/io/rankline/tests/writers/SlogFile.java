package io.rankline.tests.writers;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Writes a SLOG-1 file that is sorted by end time, with a copy of a record in each of its frames.
 */
public final class SlogFile implements Closeable {
  public static final int MIDDLE = 0;
  public static final int BEGIN = 1;
  public static final int END = 2;
  public static final int WHOLE = 3;

  private static final int TABLES = 74;
  private static final int DIRECTORY = 1 << 13;

  /** A row of the profile, with its record definition. */
  public record Type(
      int type,
      int bebits,
      String category,
      String label,
      String color,
      int associations,
      String... arguments) {}

  /** A row of the thread table. */
  public record Place(int node, int thread, int rank) {}

  /** A record. An arrow has two places, and a state one. */
  public record Item(
      Type type, long startMicros, long endMicros, List<Place> places, int... arguments) {}

  private final FileChannel file;
  private final boolean old;
  private final ByteBuffer frame;
  private final ByteBuffer directory;
  private final List<Item> inFrame = new ArrayList<>();
  private long frameStart = Long.MIN_VALUE;
  private int used;
  private int frames;

  /** Writes the tables. {@code minor} is 9, or 7 for the layout of MPICH 1.2.0. */
  public SlogFile(
      Path path, int minor, int frameBytes, int mostFrames, List<Type> types, List<Place> threads)
      throws IOException {
    file = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    old = minor == 7;
    frame = ByteBuffer.allocate(frameBytes);
    ByteBuffer head = ByteBuffer.allocate(DIRECTORY + 18 * threads.size());
    head.putInt(0).putInt(minor).putInt(frameBytes).putInt(0).putInt(mostFrames);
    head.putShort((short) 0).putShort((short) 1).position(TABLES);
    head.putLong(50, head.position()).putInt(threads.size());
    for (Place place : threads) {
      head.putShort((short) place.node()).putInt(place.thread()).putLong(0).putInt(place.rank());
    }
    head.putLong(42, head.position()).putInt(types.size());
    types.forEach(type -> putProfileRow(head, type));
    head.putLong(58, head.position()).putInt(types.size());
    for (Type type : types) {
      head.putShort((short) type.type()).put((byte) type.bebits());
      head.putShort((short) type.associations()).putShort((short) type.arguments().length);
    }
    head.putLong(66, head.position());
    directory = ByteBuffer.allocate(head.position() + 20 + 24 * mostFrames);
    directory.put(head.flip()).position(head.limit() + 20);
  }

  private void putProfileRow(ByteBuffer out, Type type) {
    List<Object> cells =
        new ArrayList<>(List.of(type.type(), type.category(), type.label(), type.color()));
    if (!old) {
      cells.add(1, type.bebits());
      cells.addAll(type.arguments().length == 0 ? List.of(0) : List.of(1, type.arguments().length));
      cells.addAll(List.of(type.arguments()));
    }
    for (Object cell : cells) {
      BlockOutput.putText(out, cell.toString(), old ? 20 : 34);
      out.put((byte) '\t');
    }
    out.put((byte) '\n');
  }

  /** Adds the next record by start. A full frame ends before it. */
  public void add(Item item) throws IOException {
    if (used + size(item) > frame.capacity() - 32) {
      endFrame(item.startMicros());
    }
    inFrame.add(item);
    used += size(item);
  }

  /** Ends the frame at a time. Records that begin then are the next one's. */
  public void endFrame(long micros) throws IOException {
    inFrame.sort(Comparator.comparingLong(Item::endMicros));
    frame.clear().position(32);
    for (int sector = 0; sector < 4; sector++) {
      int start = frame.position();
      int count = 0;
      for (Item item : inFrame) {
        boolean ends = item.endMicros() < micros;
        boolean begins = item.startMicros() >= frameStart;
        if (item.startMicros() < micros && sector == (begins ? (ends ? 0 : 3) : (ends ? 1 : 2))) {
          put(item);
          count++;
        }
      }
      frame.putInt(8 * sector, frame.position() - start).putInt(8 * sector + 4, count);
    }
    long offset = directory.capacity() + (long) frames++ * frame.capacity();
    file.write(frame.clear(), offset);
    directory.putLong(offset).putDouble(frameStart / 1e6).putDouble(micros / 1e6);
    frameStart = micros;
    inFrame.removeIf(item -> item.endMicros() < micros);
    used = inFrame.stream().mapToInt(this::size).sum();
  }

  private int size(Item item) {
    int words = item.type().associations() + item.arguments().length + (old ? 2 : 1);
    return 23 + 7 * item.places().size() + 4 * words + (isVariable(item) ? 2 : 0);
  }

  /** Arguments that the profile has not a label each for are written as one group. */
  private static boolean isVariable(Item item) {
    return item.arguments().length != item.type().arguments().length;
  }

  private void put(Item item) {
    Type type = item.type();
    int shape = (item.places().size() == 2 ? 128 : 0) + (isVariable(item) ? 0 : 64);
    frame.putShort((short) size(item)).putShort((short) shape).putShort((short) type.type());
    frame.put((byte) type.bebits()).putDouble(item.startMicros() / 1e6);
    frame.putDouble((item.endMicros() - item.startMicros()) / 1e6);
    for (Place place : item.places()) {
      frame.putShort((short) place.node()).put((byte) item.startMicros()).putInt(place.thread());
    }
    for (int left = type.associations() + (old ? 2 : 1); left > 0; left--) {
      frame.putInt(BlockOutput.GARBAGE);
    }
    if (isVariable(item)) {
      frame.putShort((short) item.arguments().length);
    }
    BlockOutput.putInts(frame, item.arguments());
  }

  @Override
  public void close() throws IOException {
    try (file) {
      endFrame(Long.MAX_VALUE);
      directory.putInt((int) directory.getLong(66) + 16, frames);
      file.write(directory.clear(), 0);
    }
  }
}
