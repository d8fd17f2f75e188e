package io.rankline.store;

import io.rankline.store.layout.Decoder;
import io.rankline.store.layout.Pyramid;
import io.rankline.store.layout.TreeCursor;
import org.jspecify.annotations.Nullable;

/**
 * Resolves what a {@link Lens} shows to about a pixel. The pyramid knows only the innermost region,
 * but its depths tell where that is what the lens shows, and where the lens shows no change. The
 * rest is decoded. It belongs to one thread.
 */
public final class LensScanner extends SpanScanner {
  private final Lens lens;
  private final boolean hides;
  private final Runnable check;
  private @Nullable CallCursor calls;

  /** The slot that is shown at the end of the last entry, or -1 if that is not known. */
  private int shown;

  /** A scanner that runs {@code check} now and then, which may end it with an exception. */
  public LensScanner(Index index, Lens lens, Visitor visitor, Runnable check) {
    super(index, visitor);
    this.lens = lens;
    this.check = check;
    hides = !lens.hidden().isEmpty();
  }

  @Override
  public void scan(Track track, long fromTicks, long toTicks, double ticksPerPixel) {
    calls = null;
    shown = -1;
    super.scan(track, fromTicks, toTicks, ticksPerPixel);
  }

  @Override
  boolean take(Track track, TreeCursor entry, long start, long end, Decoder in) {
    if (!hides && lens.fills() && Pyramid.maxDepth(entry) <= lens.level()) {
      calls = null;
      shown = -1;
      return super.take(track, entry, start, end, in);
    }
    boolean steady =
        (!hides && Pyramid.minDepth(entry) >= lens.level())
            || (!lens.fills() && Pyramid.maxDepth(entry) < lens.level());
    if (steady && shown >= 0) {
      calls = null;
      return true;
    }
    if (entry.isLeaf()) {
      CallCursor cursor = calls != null ? calls : resume(track, start);
      calls = cursor;
      follow(cursor, track.origin(), end);
    }
    return entry.isLeaf();
  }

  private CallCursor resume(Track track, long start) {
    CallCursor cursor =
        new CallCursor(track, lens.hidden(), lens.level(), track.origin() + start, check);
    shown = slotShown(cursor);
    goOnIn(shown);
    return cursor;
  }

  private void follow(CallCursor cursor, long origin, long end) {
    int level = lens.level();
    while (cursor.nextBefore(origin + end + 1)) {
      if (lens.fills() || cursor.depth() + (cursor.enters() ? 0 : 1) >= level) {
        endStretch(cursor.ticks() - origin);
        shown = slotShown(cursor);
        goOnIn(shown);
      }
    }
  }

  private int slotShown(CallCursor cursor) {
    int level = Math.min(lens.level(), cursor.depth());
    return level == lens.level() || lens.fills() ? cursor.regionAt(level) + 1 : 0;
  }
}
