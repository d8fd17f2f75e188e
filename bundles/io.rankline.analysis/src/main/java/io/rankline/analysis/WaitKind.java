package io.rankline.analysis;

import java.util.Locale;

/** Why a call waits. */
public enum WaitKind {
  LATE_SENDER("late sender", "for messages that are sent late"),
  LATE_RECEIVER("late receiver", "to send to ranks that are not yet receiving"),
  BARRIER("barrier", "at barriers"),
  NXN("N-to-N", "for the last rank to join all-to-all collectives"),
  LATE_BROADCAST("late broadcast", "for the root of broadcasts and scatters"),
  EARLY_REDUCE("early reduce", "as the root of reductions and gathers"),
  EARLY_SCAN("early scan", "for lower ranks in scans"),
  OPENMP_BARRIER("OpenMP barrier", "at OpenMP barriers"),
  /** Time in a call that can block, of which the records do not tell how much is waiting. */
  UNKNOWN("unknown", "blocked in calls whose records do not tell why");

  private final String label;
  private final String phrase;

  WaitKind(String label, String phrase) {
    this.label = label;
    this.phrase = phrase;
  }

  /** The stable name for programs, such as "late_sender". */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The name to show. */
  public String label() {
    return label;
  }

  /** What follows "ranks wait", such as "at barriers". */
  public String phrase() {
    return phrase;
  }
}
