package io.rankline.formats.output;

import io.rankline.model.RecordStream;
import io.rankline.model.TraceContent;

/** Steps through the events of all locations by time, and then by location. */
final class Merge implements ReadAhead.Walk {
  private static final long ENDED = Long.MAX_VALUE;

  private final RecordStream[] streams;

  /** A tournament: each node holds the loser of its match, and leaf i is node i + length. */
  private final int[] losers;

  private final long[] times;
  private int winner;
  private boolean begun;

  /** Stands before the first event. */
  Merge(TraceContent content) {
    int count = content.definitions().locations().size();
    streams = new RecordStream[count];
    times = new long[count];
    losers = new int[count];
    for (int location = 0; location < count; location++) {
      streams[location] = content.open(location);
      advance(location);
    }
    winner = play(1);
  }

  private int play(int node) {
    if (node >= streams.length) {
      return node - streams.length;
    }
    int left = play(2 * node);
    int right = play(2 * node + 1);
    boolean leftWins = times[left] < times[right] || (times[left] == times[right] && left < right);
    losers[node] = leftWins ? right : left;
    return leftWins ? left : right;
  }

  private long advance(int location) {
    RecordStream stream = streams[location];
    times[location] = stream.next() ? stream.ticks() : ENDED;
    return times[location];
  }

  @Override
  public boolean next() {
    if (begun) {
      long before = times[winner];
      if (advance(winner) != before) {
        replay();
      }
    }
    begun = true;
    return times[winner] != ENDED;
  }

  /** The matches are decided by masks, since no processor can guess them. */
  private void replay() {
    int best = winner;
    long bestTime = times[best];
    for (int node = best + streams.length >>> 1; node > 0; node >>>= 1) {
      int other = losers[node];
      long lead = times[other] - bestTime;
      long otherWins = lead + (other - best >> 31) >> 63;
      int swap = (other ^ best) & (int) otherWins;
      losers[node] = other ^ swap;
      best ^= swap;
      bestTime += lead & otherWins;
    }
    winner = best;
  }

  @Override
  public int location() {
    return winner;
  }

  @Override
  public RecordStream event() {
    return streams[winner];
  }
}
