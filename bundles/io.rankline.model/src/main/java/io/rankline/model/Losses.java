package io.rankline.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Counts what is lost in writing. Not for several threads at once. */
public final class Losses {
  private static final Loss.Kind[] KINDS = Loss.Kind.values();

  /** By kind, and then by the index of the event type plus one; 0 stands for no type. */
  private final long[][] counts = new long[KINDS.length][];

  /** Nothing is lost yet. */
  public Losses() {
    Arrays.fill(counts, new long[0]);
  }

  /** Counts any number of cases. */
  public void add(Loss.Kind kind, long count) {
    add(kind.ordinal(), 0, count);
  }

  /** Counts a record of the type with this index. */
  public void addRecord(Loss.Kind kind, int eventType) {
    add(kind.ordinal(), eventType + 1, 1);
  }

  private void add(int kind, int slot, long count) {
    if (slot >= counts[kind].length) {
      counts[kind] = Arrays.copyOf(counts[kind], slot + 1);
    }
    counts[kind][slot] += count;
  }

  /** Adds what was lost elsewhere. */
  public void addAll(Losses others) {
    for (int kind = 0; kind < counts.length; kind++) {
      for (int slot = others.counts[kind].length - 1; slot >= 0; slot--) {
        add(kind, slot, others.counts[kind][slot]);
      }
    }
  }

  /** The losses that occurred, the gravest first. */
  public List<Loss> list(List<EventType> eventTypes) {
    List<Loss> losses = new ArrayList<>();
    for (int kind = 0; kind < counts.length; kind++) {
      for (int slot = 0; slot < counts[kind].length; slot++) {
        if (counts[kind][slot] > 0) {
          String subject = slot == 0 ? "" : eventTypes.get(slot - 1).name();
          losses.add(new Loss(KINDS[kind], subject, counts[kind][slot]));
        }
      }
    }
    return List.copyOf(losses);
  }
}
