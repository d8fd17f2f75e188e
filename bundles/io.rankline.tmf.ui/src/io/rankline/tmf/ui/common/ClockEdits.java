package io.rankline.tmf.ui.common;

import io.rankline.analysis.Clocks;
import io.rankline.analysis.settings.History;

/** The user's changes to a trace's clocks, and whether a file holds them. */
public final class ClockEdits {
  private final History<Clocks> history = new History<>(Clocks.RECORDED);
  private Clocks saved = Clocks.RECORDED;

  ClockEdits() {}

  /** The steps so far. */
  public History<Clocks> history() {
    return history;
  }

  /** Notes that a session or a new trace holds these clocks. */
  public void markSaved(Clocks written) {
    saved = written;
  }

  /** Whether the present clocks would be lost at the workbench's end. */
  public boolean areUnsaved() {
    return !history.present().equals(saved) && !history.present().equals(Clocks.RECORDED);
  }
}
