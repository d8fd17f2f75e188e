package io.rankline.analysis;

import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.RecordStream;
import it.unimi.dsi.fastutil.longs.Long2LongLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * Decides which records of requests a cut keeps on one row: those of the messages that it keeps. A
 * receive that was posted before the cut is posted again at its start, or it would take the message
 * of one that was posted later.
 */
final class CutRequests {
  private static final int SEND = EventKind.SEND.ordinal();
  private static final int RECEIVE = EventKind.RECEIVE.ordinal();
  private static final int POST = EventKind.RECEIVE_POST.ordinal();
  private static final int TEST = EventKind.REQUEST_TEST.ordinal();
  private static final int CANCEL = EventKind.REQUEST_CANCEL.ordinal();
  private static final int REQUEST = 4;

  /** As many as the index remembers when it matches messages. */
  private static final int MOST_OPEN = 1 << 18;

  private record Early(long sendTicks, long request) {}

  private final LongLinkedOpenHashSet open = new LongLinkedOpenHashSet(0);
  private final List<Early> early = new ArrayList<>();

  static boolean isOfRequest(int type) {
    return type >= EventKind.SEND_COMPLETE.ordinal() && type <= CANCEL;
  }

  /** Marks the positions of the posts to keep, and returns the requests to post at the start. */
  List<Long> markKept(
      Cut cut, int row, Partners.Finder partners, Converter converter, BitSet kept) {
    Long2LongLinkedOpenHashMap posted = new Long2LongLinkedOpenHashMap();
    posted.defaultReturnValue(-1);
    cut.forEachOther(
        row,
        cut.from(row),
        cut.to(row),
        converter,
        (record, position) -> {
          long[] fields = record.fields();
          if (record.type() == POST) {
            posted.put(fields[0], position);
            if (posted.size() > MOST_OPEN) {
              posted.removeFirstLong();
            }
          } else if (record.type() == CANCEL && posted.containsKey(fields[0])) {
            kept.set((int) posted.remove(fields[0]));
          } else if (record.type() == RECEIVE) {
            RecordStream.Partner send = partners.find(record.ticks(), false, fields);
            long post = posted.remove(fields[REQUEST]);
            if (post >= 0) {
              kept.set((int) post, !partners.isOutside() && cut.endpointRow(fields[0]) >= 0);
            } else if (send != null
                && fields[REQUEST] != EventSink.UNKNOWN
                && early.size() < MOST_OPEN) {
              early.add(new Early(send.ticks(), fields[REQUEST]));
            }
          }
        });
    if (cut.from(row) == Long.MIN_VALUE) {
      return List.of(); // their posts were never recorded
    }
    early.sort(Comparator.comparingLong(Early::sendTicks));
    early.forEach(one -> open.add(one.request));
    return early.stream().map(Early::request).toList();
  }

  /** Follows a send or a receive. */
  void half(int type, long[] fields, boolean isKept) {
    if (type == SEND && isKept) {
      opens(fields[REQUEST]);
    } else {
      open.remove(fields[REQUEST]);
    }
  }

  /** Whether to keep a record of a request. That of a post has been marked. */
  boolean keeps(int type, long request, boolean isMarked) {
    if (type == POST && isMarked) {
      opens(request);
      return true;
    }
    return type == TEST ? open.contains(request) : open.remove(request) && type != POST;
  }

  private void opens(long request) {
    open.add(request);
    if (open.size() > MOST_OPEN) {
      open.removeFirstLong();
    }
  }
}
