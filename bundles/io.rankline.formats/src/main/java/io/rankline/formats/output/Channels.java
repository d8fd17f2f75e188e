package io.rankline.formats.output;

import io.rankline.model.EventKind;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.RecordStream;
import io.rankline.model.TraceContent;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;

/**
 * Guards the messages of a format that stores sends and receives apart, and whose readers pair the
 * n-th send on a channel with the n-th receive. One belongs to one thread.
 */
public final class Channels {
  /** The indices of a message's fields. */
  public static final int PEER = 0;

  public static final int COMMUNICATOR = 1;
  public static final int TAG = 2;
  public static final int BYTES = 3;
  public static final int REQUEST = 4;

  /** Some programs give each message a tag of its own. */
  private static final int MOST_CHANNELS = 1 << 18;

  private final boolean sameFormat;
  private final boolean keepsLoneSends;
  private final boolean keepsLoneReceives;
  private final Losses losses;
  private final Long2LongOpenHashMap latestSends = new Long2LongOpenHashMap();

  /**
   * A guard for the format with an id.
   *
   * @param merges whether channels of the source may become one in it
   */
  public Channels(TraceContent content, String format, boolean merges, Losses losses) {
    this.losses = losses;
    sameFormat = content.definitions().format().equals(format);
    // A lone half is harmless as the last on its channel. Elsewhere it takes another's partner.
    keepsLoneSends = !merges && !content.holds(EventKind.REQUEST_CANCEL.ordinal());
    keepsLoneReceives = !merges && !content.holds(EventKind.RECEIVE_POST.ordinal());
  }

  /**
   * Whether to write the send or receive at which a stream stands. The other arguments name its
   * channel in the format.
   */
  public boolean keeps(RecordStream half, int own, int peer, int communicator) {
    if (sameFormat) {
      return true;
    }
    boolean sends = half.type() == EventKind.SEND.ordinal();
    RecordStream.Partner partner = half.partner();
    if (partner == null) {
      boolean kept = sends ? keepsLoneSends : keepsLoneReceives;
      losses.add(Loss.Kind.LONE_MESSAGES, kept ? 0 : 1);
      return kept;
    }
    if (!sends) {
      // Two channels with one hash would add a needless warning, and no more.
      long channel =
          ((long) own << 32 | peer) * 0x9e3779b97f4a7c15L
              + ((long) communicator << 32 ^ half.fields()[TAG]);
      if (latestSends.put(channel, partner.ticks()) > partner.ticks()) {
        losses.add(Loss.Kind.OVERTAKING, 1);
      }
      if (latestSends.size() > MOST_CHANNELS) {
        latestSends.clear();
      }
    }
    return true;
  }

  /** The location at the other end, for a format whose messages name threads. */
  public static int peerThread(RecordStream half) {
    RecordStream.Partner partner = half.partner();
    return partner != null ? partner.location() : (int) half.fields()[PEER];
  }

  /** A tag or a size for a format that needs one from 0 to {@code most}. */
  public static long within(long value, long most) {
    return Math.max(0, Math.min(value, most));
  }
}
