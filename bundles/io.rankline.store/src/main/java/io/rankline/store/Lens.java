package io.rankline.store;

import java.util.BitSet;

/**
 * Which frame of a stack a picture shows. Levels count the frames that are not hidden.
 *
 * @param hidden by region
 * @param level from 1, or {@link #INNERMOST}
 * @param fills whether a stack that does not reach the level shows its innermost frame
 */
public record Lens(BitSet hidden, int level, boolean fills) {
  /** A level that no stack reaches. */
  public static final int INNERMOST = Integer.MAX_VALUE;

  /** Shows the innermost of all frames. */
  public static final Lens PLAIN = new Lens(new BitSet(), INNERMOST, true);
}
