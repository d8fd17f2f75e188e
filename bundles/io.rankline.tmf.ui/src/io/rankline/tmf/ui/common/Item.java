package io.rankline.tmf.ui.common;

import io.rankline.analysis.Mark;
import io.rankline.analysis.Message;
import io.rankline.analysis.PlacedCall;

/** Something that the user has picked. Times are those of {@link ViewState#trace}. */
public sealed interface Item {
  /** The row to scroll to. */
  int location();

  /** The earlier of its two times. */
  long fromNanos();

  /** The later of its two times. */
  long toNanos();

  /** A call. */
  record OfCall(PlacedCall placed) implements Item {
    @Override
    public int location() {
      return placed.location();
    }

    @Override
    public long fromNanos() {
      return placed.call().startNanos();
    }

    @Override
    public long toNanos() {
      return placed.call().endNanos();
    }
  }

  /** A message. */
  record OfMessage(Message message) implements Item {
    @Override
    public int location() {
      return message.sender();
    }

    @Override
    public long fromNanos() {
      return Math.min(message.sendNanos(), message.receiveNanos());
    }

    @Override
    public long toNanos() {
      return Math.max(message.sendNanos(), message.receiveNanos());
    }
  }

  /** A lone event, a collective or a copy. */
  record OfMark(Mark mark) implements Item {
    @Override
    public int location() {
      return mark.location();
    }

    @Override
    public long fromNanos() {
      return mark.startNanos();
    }

    @Override
    public long toNanos() {
      return mark.endNanos();
    }
  }
}
