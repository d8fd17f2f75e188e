package io.rankline.formats.slog;

import io.rankline.formats.input.BinaryInput;
import io.rankline.formats.output.ByteOutput;
import io.rankline.formats.output.Timescale;
import io.rankline.model.Location;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Lays records out in frames. Each goes into the frame in which it ends. A frame keeps room for a
 * copy of all that is open at its end, and a second pass, from the last frame back, fills that in.
 * Times are nanoseconds.
 */
final class Frames {
  static final int STATE_BYTES = 34;
  static final int ARROW_BYTES = 41;

  /** The shapes of records. */
  static final int VARIABLE_STATE = 0;

  static final int FIXED_ARROW = 192;

  private static final int SECTORS_BYTES = 32;
  private static final int START = 7;

  private static final int PLACE_BYTES = 7;
  private static final double NANOS = Timescale.NANOS;

  /** What is open at once would take more than half of a frame. */
  static final class TooSmall extends IOException {
    private static final long serialVersionUID = 1;
  }

  private record Frame(
      long offset, double start, double end, int currentBytes, int incomingBytes) {}

  private final ByteOutput out;
  private final int frameBytes;

  /** The node, CPU and thread of each location. */
  private final long[] places;

  private final List<Frame> frames = new ArrayList<>();
  private final ByteBuffer incoming;
  private Statistics statistics = new Statistics(0);
  private long offset;
  private double start;
  private long last;
  private int used;
  private int open;
  private int currentCount;
  private int incomingCount;

  Frames(ByteOutput out, int frameBytes, List<Location> locations, int[] nodes) {
    this.out = out;
    this.frameBytes = frameBytes;
    places = new long[nodes.length];
    Arrays.setAll(places, i -> (long) nodes[i] << 40 | locations.get(i).thread());
    incoming = ByteBuffer.allocate(frameBytes / 2);
    beginFrame();
  }

  private void beginFrame() {
    offset = out.offset();
    out.put(new byte[SECTORS_BYTES]);
    used = SECTORS_BYTES;
    currentCount = 0;
    incomingCount = 0;
    incoming.clear();
  }

  /** A record of so many bytes begins. Only this can fill a frame. */
  void open(int bytes, long time) throws TooSmall {
    if (frames.isEmpty() && used == SECTORS_BYTES && open == 0) {
      start = time / NANOS;
      statistics = new Statistics(time);
    }
    if (used + open + bytes > frameBytes) {
      if (open > frameBytes / 2) {
        throw new TooSmall();
      }
      endFrame(time / NANOS);
      beginFrame();
    }
    open += bytes;
  }

  private void endFrame(double end) {
    int currentBytes = (int) (out.offset() - offset) - SECTORS_BYTES;
    ByteBuffer sizes =
        ByteBuffer.allocate(SECTORS_BYTES / 2).putInt(currentBytes).putInt(currentCount);
    out.patch(offset, sizes.putInt(incoming.position()).putInt(incomingCount).array());
    out.put(Arrays.copyOf(incoming.array(), incoming.position())).skipTo(offset + frameBytes);
    frames.add(new Frame(offset, start, end, currentBytes, incoming.position()));
    start = end;
  }

  /** Writes a call that was opened. */
  void state(int location, WrittenTypes.State state, long from, long to) {
    byte[] arguments = state.arguments();

    if (begin(STATE_BYTES + arguments.length, VARIABLE_STATE, state.type(), location, from, to)) {
      out.bigEndian(0, Integer.BYTES);
      if (arguments.length > 0) {
        out.put(arguments);
      }
    } else {
      incoming.putInt(0).put(arguments);
    }
  }

  /** The same for an arrow. */
  void arrow(int type, int origin, int destination, long from, long to) {
    if (begin(ARROW_BYTES, FIXED_ARROW, type, origin, from, to)) {
      out.bigEndian(places[destination], PLACE_BYTES).bigEndian(0, Integer.BYTES);
    } else {
      putSeven(places[destination]).putInt(0);
    }
  }

  /** Writes a record up to its origin, and returns whether it began in this frame. */
  private boolean begin(int bytes, int shape, int type, int origin, long from, long to) {
    open -= bytes;
    used += bytes;
    last = to;
    statistics.add(type, from, to);
    long head = (long) bytes << 40 | (long) shape << 24 | (long) type << 8 | Piece.WHOLE.ordinal();
    double seconds = from / NANOS;
    double duration = to / NANOS - seconds;
    if (seconds < start) {
      incomingCount++;
      putSeven(head).putDouble(seconds).putDouble(duration);
      putSeven(places[origin]);
      return false;
    }
    currentCount++;
    out.bigEndian(head, START).bigEndian(seconds).bigEndian(duration);
    out.bigEndian(places[origin], PLACE_BYTES);
    return true;
  }

  private ByteBuffer putSeven(long bytes) {
    return incoming.put((byte) (bytes >>> 48)).putShort((short) (bytes >>> 32)).putInt((int) bytes);
  }

  /** Ends the last frame. */
  void finish() {
    endFrame(Math.max(start, last / NANOS));
  }

  Statistics statistics() {
    return statistics;
  }

  /** The library fails at the end of a directory that is full. */
  int directoryCapacity() {
    return frames.size() + 1;
  }

  void writeDirectory() {
    out.bigEndian(0, Long.BYTES).bigEndian(0, Long.BYTES).bigEndian(frames.size(), Integer.BYTES);
    for (Frame frame : frames) {
      out.bigEndian(frame.offset, Long.BYTES);
      out.bigEndian(frame.start).bigEndian(frame.end);
    }
    out.put(new byte[3 * Long.BYTES]);
  }

  /** Copies each record into the earlier frames that it passes through or begins in. */
  void addCopies(FileChannel file) throws IOException {
    ByteBuffer later = ByteBuffer.allocate(0);
    for (int i = frames.size() - 1; i >= 0; i--) {
      Frame frame = frames.get(i);
      long sector = frame.offset + SECTORS_BYTES + frame.currentBytes;
      ByteBuffer earlier = ByteBuffer.allocate(frame.incomingBytes + later.limit());
      for (earlier.limit(frame.incomingBytes); earlier.hasRemaining(); ) {
        BinaryInput.check(file.read(earlier, sector + earlier.position()) > 0);
      }
      earlier.limit(earlier.capacity());
      // Passing records join the incoming ones, and outgoing ones take the place of all.
      ByteBuffer outgoing = later.duplicate();
      int passingCount = 0;
      int outgoingCount = 0;
      for (int at = 0, size; at < later.limit(); at += size) {
        size = later.getShort(at);
        boolean passes = later.getDouble(at + START) < frame.start;
        (passes ? earlier : outgoing).put(later.array(), at, size);
        passingCount += passes ? 1 : 0;
        outgoingCount += passes ? 0 : 1;
      }
      later = earlier.flip();
      ByteBuffer passing = later.slice(frame.incomingBytes, later.limit() - frame.incomingBytes);
      ByteBuffer sizes =
          ByteBuffer.allocate(SECTORS_BYTES / 2).putInt(passing.limit()).putInt(passingCount);
      sizes.putInt(outgoing.position()).putInt(outgoingCount);
      ByteOutput.write(file, sizes.flip(), frame.offset + SECTORS_BYTES / 2);
      ByteOutput.write(
          file, outgoing.flip(), ByteOutput.write(file, passing, sector + frame.incomingBytes));
    }
  }
}
