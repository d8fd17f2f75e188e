package io.rankline.formats.slog;

import io.rankline.formats.input.BinaryInput;
import io.rankline.formats.input.IdCache;
import io.rankline.formats.input.ListedBlocks;
import io.rankline.formats.input.ThreadRows;
import io.rankline.formats.mpe.BlockRecords;
import io.rankline.model.EventSink;
import io.rankline.model.TraceReader;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Decodes the frames of one slice. A record that crosses frames is copied into each, so this takes
 * it from the frame where it begins: from the current and the outgoing sector.
 */
final class FrameDecoder implements ListedBlocks.Decoder {
  private static final int SECTORS = 4;
  private static final int CURRENT = 0;
  private static final int OUTGOING = 3;

  // Offsets in a record, counted from after its size.
  private static final int SHAPE = 0;
  private static final int TYPE = 2;
  private static final int BEBITS = 4;
  private static final int START = 5;
  private static final int DURATION = 13;
  private static final int ORIGIN = 21;
  private static final int DESTINATION = 28;
  private static final int PLACE_BYTES = 7;

  private static final int FIXED_ARGUMENTS = 64;
  private static final int ARROW = 128;
  private static final int EXPECTED_TYPES = 256;
  private static final int EXPECTED_NODES = 1024;

  /** The pieces of a huge frame are joined in parts, of this many longs. */
  private static final int MOST_WAITING_WORDS = 1 << 19;

  /** What all slices share. */
  record Tables(Path file, boolean old, ThreadRows rows, IntervalTypes types, Seams seams) {}

  private final Tables tables;
  private final TraceReader.Output output;
  private final int addressBytes;
  private final Int2ObjectOpenHashMap<IntervalTypes.Layout> layouts = new Int2ObjectOpenHashMap<>();
  private final IdCache firstThreads;
  private final IdCache regions;
  private final IdCache unnamed;
  private final LongArrayList arguments = new LongArrayList();
  private final Pieces pieces = new Pieces();
  private final PieceJoiner joiner;
  private final long[] sectorEnds = new long[SECTORS];

  FrameDecoder(Tables tables, TraceReader.Output output) {
    this.tables = tables;
    this.output = output;
    addressBytes = tables.old() ? Long.BYTES : Integer.BYTES;
    IntervalTypes types = tables.types();
    firstThreads = new IdCache(EXPECTED_NODES, node -> location(node, 0));
    regions = new IdCache(EXPECTED_TYPES, type -> types.region(type, output.problems()));
    unnamed = new IdCache(EXPECTED_TYPES, types::unnamed);
    joiner = new PieceJoiner(types, output);
  }

  @Override
  public void decode(BinaryInput in) throws IOException {
    joinPieces();
    long end = in.offset() + SECTORS * Long.BYTES;
    for (int sector = 0; sector < SECTORS; sector++) {
      end += Integer.toUnsignedLong(in.nextInt());
      sectorEnds[sector] = end;
      in.nextInt(); // the number of records, which the size tells too
    }
    records(in, sectorEnds[CURRENT]);
    in.moveTo(sectorEnds[OUTGOING - 1]);
    records(in, sectorEnds[OUTGOING]);
  }

  /** Ends the slice with an index. */
  void finish(int slice) throws IOException {
    joinPieces();
    tables.seams().add(slice, joiner.finish(), output);
  }

  private void joinPieces() throws IOException {
    pieces.sort();
    joiner.join(pieces);
    pieces.clear();
    tables.seams().checkRoomFor(joiner);
  }

  private void records(BinaryInput in, long end) throws IOException {
    for (long offset = in.offset(); offset < end; offset = in.offset()) {
      int size = in.nextShort() - Short.BYTES;
      BinaryInput.check(size >= DESTINATION + addressBytes && in.offset() + size <= end);
      int at = in.take(size);
      if (!record(in, at, at + size, offset)) {
        ListedBlocks.malformed(tables.file(), offset, output);
      }
      if (pieces.words() > MOST_WAITING_WORDS) {
        joinPieces();
      }
    }
  }

  private boolean record(BinaryInput in, int at, int end, long offset) {
    int shape = in.shortAt(at + SHAPE);
    int type = in.shortAt(at + TYPE);
    int bebits = in.bytes()[at + BEBITS];
    double seconds = in.doubleAt(at + START);
    double endSeconds = seconds + in.doubleAt(at + DURATION);
    boolean isArrow = shape >= ARROW;
    if (shape >= 2 * ARROW
        || !Piece.isValid(bebits)
        || !BlockRecords.isTime(seconds)
        || !BlockRecords.isTime(endSeconds)
        || (!isArrow && endSeconds < seconds)) {
      return false;
    }
    Piece piece = Piece.of(bebits);
    IntervalTypes.Layout layout = layout(type, piece);
    int first = at + DESTINATION + (isArrow ? PLACE_BYTES : 0) + addressBytes;
    first += Integer.BYTES * layout.associations();
    if (!readArguments(in, first, end, (shape & FIXED_ARGUMENTS) != 0, layout.labels())) {
      return false;
    }
    long start = BlockRecords.nanos(seconds);
    long stop = BlockRecords.nanos(endSeconds);
    int origin = location(in, at + ORIGIN);
    if (isArrow && layout.backward()) {
      arrow(location(in, at + DESTINATION), stop, origin, start, offset);
    } else if (isArrow) {
      arrow(origin, start, location(in, at + DESTINATION), stop, offset);
    } else if (piece == Piece.WHOLE) {
      EventSink sink = output.sink(origin);
      attributes(sink, start);
      sink.interval(start, stop - start, regions.get(type));
    } else {
      pieces.add(start, stop, PieceJoiner.lane(origin, type), piece);
      for (int i = 0; i < arguments.size(); i++) {
        pieces.addArgument(arguments.getLong(i));
      }
    }
    return true;
  }

  private IntervalTypes.Layout layout(int type, Piece piece) {
    IntervalTypes.Layout layout = layouts.get(ProfileTable.key(type, piece));
    if (layout == null) {
      layout = tables.types().layout(type, piece);
      layouts.put(ProfileTable.key(type, piece), layout);
    }
    return layout;
  }

  /** The CPU, between node and thread, is no part of a location: threads move between CPUs. */
  private int location(BinaryInput in, int at) {
    int node = in.shortAt(at);
    int thread = in.intAt(at + 3);
    return thread == 0 ? firstThreads.get(node) : location(node, thread);
  }

  private int location(int node, int thread) {
    return tables.rows().location(SlogFormat.threadId(node, thread), output.problems());
  }

  /** Variable arguments come in groups, whose values share a label. False if they do not fit. */
  private boolean readArguments(BinaryInput in, int from, int end, boolean fixed, int[] labels) {
    arguments.clear();
    int at = from;
    for (int position = 0; at < end; position++) {
      int label = position < labels.length ? labels[position] : unnamed.get(position);
      int count = fixed ? 1 : in.shortAt(at);
      at += fixed ? 0 : Short.BYTES;
      if (at + Integer.BYTES * count > end) {
        return false;
      }
      for (; count > 0; count--, at += Integer.BYTES) {
        arguments.add(PieceJoiner.argument(label, in.intAt(at)));
      }
    }
    return at == end;
  }

  private void attributes(EventSink sink, long ticks) {
    for (int i = 0; i < arguments.size(); i++) {
      PieceJoiner.attribute(sink, ticks, arguments.getLong(i));
    }
  }

  private void arrow(int sender, long sent, int receiver, long received, long offset) {
    attributes(output.sink(sender), sent);
    tables
        .rows()
        .message(
            output, sender, sent, receiver, received, EventSink.UNKNOWN, EventSink.UNKNOWN, offset);
  }
}
