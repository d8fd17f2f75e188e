package io.rankline.formats.slog;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** A list of pieces of calls, without an object for each. An argument is its label and value. */
final class Pieces {
  private static final int START = 0;
  private static final int END = 1;
  private static final int LANE = 2;
  private static final int PIECE = 3;
  private static final int COUNT = 4;
  private static final int ARGUMENTS = 5;

  private final LongArrayList words = new LongArrayList();
  private final IntArrayList places = new IntArrayList();

  /** Appends a piece. Its lane is its location and its type: pieces join within one. */
  void add(long start, long end, long lane, Piece piece) {
    places.add(words.size());
    words.add(start);
    words.add(end);
    words.add(lane);
    words.add(piece.ordinal());
    words.add(0);
  }

  /** Appends a piece of another list. */
  void add(Pieces from, int index) {
    add(from.start(index), from.end(index), from.lane(index), from.piece(index));
    addArguments(from, index);
  }

  /** Gives the last piece the arguments of a piece of another list, after its own. */
  void addArguments(Pieces from, int index) {
    for (int i = 0; i < from.argumentCount(index); i++) {
      addArgument(from.argument(index, i));
    }
  }

  /** Gives the last piece one more argument. */
  void addArgument(long argument) {
    words.elements()[places.topInt() + COUNT]++;
    words.add(argument);
  }

  void removeLast() {
    words.size(places.popInt());
  }

  /** Orders the pieces by time. After this, the list can only be read and cleared. */
  void sort() {
    long[] all = words.elements();
    places.sort((a, b) ->
        all[a + START] != all[b + START]
            ? Long.compare(all[a + START], all[b + START])
            : Long.compare(all[a + END], all[b + END]));
  }

  void clear() {
    words.clear();
    places.clear();
  }

  int size() {
    return places.size();
  }

  /** The heap that the list needs, in longs. */
  int words() {
    return words.size();
  }

  long start(int index) {
    return get(index, START);
  }

  long end(int index) {
    return get(index, END);
  }

  long lane(int index) {
    return get(index, LANE);
  }

  Piece piece(int index) {
    return Piece.of((int) get(index, PIECE));
  }

  int argumentCount(int index) {
    return (int) get(index, COUNT);
  }

  long argument(int index, int position) {
    return get(index, ARGUMENTS + position);
  }

  private long get(int index, int field) {
    return words.getLong(places.getInt(index) + field);
  }
}
