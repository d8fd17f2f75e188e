package io.rankline.store.messages;

import io.rankline.model.EventSink;
import io.rankline.store.layout.Decoder;
import io.rankline.store.layout.MappedFile;

/** A cursor over the halves that one run holds for one peer. */
final class Segment implements Comparable<Segment> {
  /** Where a segment lies. */
  record Place(MappedFile file, long offset, int count, int location) {}

  private final Decoder in;
  private final int location;
  private final int rank;
  private int left;
  private long ticks;
  private long extra;
  private int communicator;
  private long tag;
  private long key;

  /** A cursor before the first half. Of two at one time, the lower {@code rank} comes first. */
  Segment(Place place, int rank) {
    in = new Decoder(place.file(), place.offset());
    location = place.location();
    left = place.count();
    this.rank = rank;
  }

  boolean advance() {
    if (left == 0) {
      return false;
    }
    left--;
    ticks += in.next();
    long flagged = in.next();
    extra = flagged >>> 1;
    if ((flagged & 1) != 0) {
      readChannel();
    }
    return true;
  }

  private void readChannel() {
    communicator = in.nextInt() + EventSink.PAIRED;
    tag = in.next() - 1;
    // MPI's tags have 31 bits, so a channel has one number. Those of paired halves are negative.
    key =
        communicator == EventSink.PAIRED
            ? in.next() | Long.MIN_VALUE
            : (communicator + 1L) << 32 | (tag & 0xffffffffL);
  }

  int location() {
    return location;
  }

  /** When the half was posted. */
  long ticks() {
    return ticks;
  }

  /** Of a send, its size plus one. Of a receive, the time from its posting to its completion. */
  long extra() {
    return extra;
  }

  int communicator() {
    return Math.max(communicator, EventSink.UNKNOWN);
  }

  long tag() {
    return tag;
  }

  /** Equal for halves that can match. */
  long key() {
    return key;
  }

  @Override
  public int compareTo(Segment other) {
    return ticks != other.ticks
        ? Long.compare(ticks, other.ticks)
        : Integer.compare(rank, other.rank);
  }
}
