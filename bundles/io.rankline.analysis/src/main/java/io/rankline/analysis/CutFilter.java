package io.rankline.analysis;

import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.RecordStream;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses which events of one row are converted, of those that are no enter or leave. */
final class CutFilter {
  private static final int LEAVE = EventKind.LEAVE.ordinal();
  private static final int SEND = EventKind.SEND.ordinal();
  private static final int RECEIVE = EventKind.RECEIVE.ordinal();
  private static final int REQUEST = 4;

  private final Cut cut;
  private final Losses losses;
  private final Partners.@Nullable Finder partners;
  private final @Nullable CutRequests requests;
  private final boolean alignsCollectives;
  private final boolean mayMissCancel;
  private final BitSet marked = new BitSet();
  private final List<Long> earlyPosts;
  private int position = -1;
  private RecordStream.@Nullable Partner partner;

  CutFilter(
      Converter converter,
      Cut cut,
      int row,
      @Nullable Partners all,
      @Nullable CutCollectives collectives,
      Losses losses) {
    this.cut = cut;
    this.losses = losses;
    partners = all == null ? null : all.of(row);
    mayMissCancel = cut.cutsTime() && converter.holds(EventKind.REQUEST_CANCEL);
    CutRequests followed = cut.isPartial() ? new CutRequests() : null;
    requests = followed;
    earlyPosts =
        followed != null && all != null && converter.holds(EventKind.RECEIVE_POST)
            ? followed.markKept(cut, row, all.of(row), converter, marked)
            : List.of();
    alignsCollectives = collectives != null;
    if (collectives != null) {
      collectives.markKept(row, marked);
    }
  }

  /** The requests to post at the start of the cut. */
  List<Long> earlyPosts() {
    return earlyPosts;
  }

  /** Whether to keep the row's next event. Its time and fields are those of the source. */
  boolean keeps(int type, long ticks, long[] fields) {
    position++;
    if (type == SEND || type == RECEIVE) {
      boolean isKept = keepsHalf(type == SEND, ticks, fields);
      if (requests != null) {
        requests.half(type, fields, isKept);
      }
      return isKept;
    }
    if (type == LEAVE) {
      return drop(Loss.Kind.STRAY_LEAVES);
    }
    if (requests != null && CutRequests.isOfRequest(type)) {
      return requests.keeps(type, fields[0], marked.get(position)) || drop(Loss.Kind.CUT_RECORDS);
    }
    return !alignsCollectives
        || !CutCollectives.isCollective(type)
        || marked.get(position)
        || drop(Loss.Kind.CUT_RECORDS);
  }

  private boolean keepsHalf(boolean sends, long ticks, long[] fields) {
    Partners.Finder finder = partners;
    partner = finder == null ? null : finder.find(ticks, sends, fields);
    if (fields[0] < 0) {
      return drop(Loss.Kind.LONE_MESSAGES);
    }
    if (cut.endpointRow(fields[0]) < 0 || (finder != null && finder.isOutside())) {
      return drop(Loss.Kind.CUT_MESSAGES);
    }
    // Without its cancellation, such a send would take the receive of the next.
    boolean mayBeCancelled =
        mayMissCancel && sends && partner == null && fields[REQUEST] != EventSink.UNKNOWN;
    return !mayBeCancelled || drop(Loss.Kind.LONE_MESSAGES);
  }

  /** The other end of the last send or receive. */
  RecordStream.@Nullable Partner partner() {
    return partner;
  }

  /** Counts a sample of a sampled trace. */
  void dropSample() {
    drop(Loss.Kind.SAMPLES);
  }

  private boolean drop(Loss.Kind why) {
    losses.add(why, 1);
    return false;
  }
}
