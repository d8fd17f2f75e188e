package io.rankline.analysis.settings;

import java.util.ArrayDeque;
import java.util.Deque;

/** An immutable value with its earlier versions, for undo and redo. For one thread at a time. */
public final class History<T> {
  private static final int MOST_STEPS = 1000;

  private final Deque<T> earlier = new ArrayDeque<>();
  private final Deque<T> later = new ArrayDeque<>();
  private T present;

  /** A history with no step yet. */
  public History(T first) {
    present = first;
  }

  /** The value after the last step. */
  public T present() {
    return present;
  }

  /** Makes a step, unless the value is the present one. What was undone cannot then be redone. */
  public void change(T next) {
    if (!next.equals(present)) {
      later.clear();
      moveTo(next, earlier);
    }
  }

  /** Whether there is a step to undo. */
  public boolean canUndo() {
    return !earlier.isEmpty();
  }

  /** Whether there is a step to redo. */
  public boolean canRedo() {
    return !later.isEmpty();
  }

  /** Takes back the last step, if there is one. */
  public void undo() {
    if (canUndo()) {
      moveTo(earlier.pop(), later);
    }
  }

  /** Makes the step again that was last undone, if there is one. */
  public void redo() {
    if (canRedo()) {
      moveTo(later.pop(), earlier);
    }
  }

  private void moveTo(T next, Deque<T> keeper) {
    keeper.push(present);
    if (keeper.size() > MOST_STEPS) {
      keeper.removeLast();
    }
    present = next;
  }
}
