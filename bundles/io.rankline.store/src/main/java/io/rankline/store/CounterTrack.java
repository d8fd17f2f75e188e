package io.rankline.store;

import io.rankline.model.Counter;
import io.rankline.store.layout.CounterTree;
import io.rankline.store.layout.Decoder;
import io.rankline.store.layout.MappedFile;
import io.rankline.store.layout.TreeCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The samples of one counter on one location. */
public final class CounterTrack {
  /** Takes samples, or summaries of several. */
  public interface Visitor {
    /** The last sample of a stretch, and the extremes in it. Returns whether to go on. */
    boolean step(long ticks, double value, double least, double most);
  }

  /** One recorded value. */
  public record Sample(long ticks, double value) {}

  private final MappedFile file;
  private final long root;
  private final Counter counter;

  private CounterTrack(MappedFile file, long root, Counter counter) {
    this.file = file;
    this.root = root;
    this.counter = counter;
  }

  /** The samples of a counter; empty if the location does not record it. */
  public static Optional<CounterTrack> of(Index index, int location, int counter) {
    Track track = index.track(location);
    Counter definition = index.manifest().definitions().counters().get(counter);
    return Optional.ofNullable(track.entry().counters().get(counter))
        .map(root -> new CounterTrack(track.summaries(), root, definition));
  }

  /** The last sample before a time. */
  public Optional<Sample> lastBefore(long ticks) {
    TreeCursor leaf = new TreeCursor(file, root, CounterTree.WIDTH);
    leaf.forward();
    List<Sample> earlier = new ArrayList<>();
    if (leaf.findBack(entry -> entry.get(CounterTree.FIRST) < ticks)) {
      decode(
          leaf,
          Long.MIN_VALUE,
          (time, value, _, _) -> time < ticks && earlier.add(new Sample(time, value)));
    }
    return earlier.isEmpty() ? Optional.empty() : Optional.of(earlier.getLast());
  }

  /**
   * Hands the samples from a time on to a visitor. Up to {@code toTicks}, runs of samples that lie
   * within {@code narrow} ticks may come as one step.
   */
  public void scan(long fromTicks, long toTicks, long narrow, Visitor visitor) {
    TreeCursor entry = new TreeCursor(file, root, CounterTree.WIDTH);
    for (boolean more = entry.findAtLeast(CounterTree.LAST, fromTicks); more; ) {
      long first = entry.get(CounterTree.FIRST);
      long last = entry.get(CounterTree.LAST);
      if (first >= fromTicks && last < toTicks && last - first < narrow) {
        more =
            visitor.step(
                    last,
                    real(entry, CounterTree.VALUE),
                    real(entry, CounterTree.LEAST),
                    real(entry, CounterTree.MOST))
                && entry.skip();
      } else if (entry.isLeaf()) {
        more = decode(entry, fromTicks, visitor) && entry.skip();
      } else {
        entry.descend();
      }
    }
  }

  private static double real(TreeCursor entry, int field) {
    return Double.longBitsToDouble(entry.get(field));
  }

  private boolean decode(TreeCursor leaf, long fromTicks, Visitor visitor) {
    Decoder in = new Decoder(file, leaf.pointer());
    long ticks = leaf.get(CounterTree.FIRST);
    long bits = 0;
    for (int left = in.nextInt(); left > 0; left--) {
      ticks += in.next();
      bits += in.nextSigned();
      double value = counter.value(bits);
      if (ticks >= fromTicks && !visitor.step(ticks, value, value, value)) {
        return false;
      }
    }
    return true;
  }
}
