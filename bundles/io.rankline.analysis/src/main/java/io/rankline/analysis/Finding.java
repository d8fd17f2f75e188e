package io.rankline.analysis;

/**
 * One statement of a diagnosis.
 *
 * @param text one to three plain sentences. Names from the trace stand in it as they are.
 * @param costSeconds the time that it is about, summed over locations; 0 if it is about none
 * @param evidence the range and the locations in which it shows best
 * @param region the one to look at there, or {@link Trace#NO_REGION}
 */
public record Finding(Kind kind, String text, double costSeconds, Selection evidence, int region) {
  /** What a finding is about. */
  public enum Kind {
    /** Work that keeps others waiting. */
    CULPRIT,
    /** No such work stands out. */
    NO_CULPRIT,
    WAITING,
    EFFICIENCY,
    GPU_IDLE,
    IO,
    CLOCKS
  }
}
