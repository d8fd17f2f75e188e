package io.rankline.tmf.ui.common;

/** Thrown by a {@link QueryView}'s question or answer. The view then shows the sentence. */
public final class NothingToShow extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Such as "This trace records no messages." */
  public NothingToShow(String sentence) {
    super(sentence, null, false, false);
  }
}
