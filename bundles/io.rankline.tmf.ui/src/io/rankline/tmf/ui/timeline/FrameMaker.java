package io.rankline.tmf.ui.timeline;

import io.rankline.tmf.ui.common.Asker;
import java.util.function.Consumer;
import org.eclipse.swt.widgets.Widget;
import org.jspecify.annotations.Nullable;

/**
 * Turns the latest scene into frames, off the UI thread. The calls and messages come first, and the
 * overlays follow.
 */
final class FrameMaker {
  private final Asker asker;
  private final Consumer<Frame> show;
  private final Consumer<String> explain;
  private @Nullable Scene asked;

  /** The whole run costs the most to draw, and users keep going back to it. */
  private @Nullable Frame wholeRun;

  FrameMaker(Widget owner, Consumer<Frame> show, Consumer<String> explain) {
    asker = new Asker(owner);
    this.show = show;
    this.explain = explain;
  }

  /** Cancels the work on any other scene. */
  void ask(Scene scene, boolean isWholeRun) {
    if (scene.equals(asked)) {
      return;
    }
    asked = scene;
    if (wholeRun != null && wholeRun.scene().equals(scene)) {
      asker.cancel();
      show.accept(wholeRun);
    } else {
      asker.ask(
          scene.trace(),
          trace -> Frame.of(trace, scene),
          frame -> finish(frame, isWholeRun),
          explain);
    }
  }

  boolean isBusy() {
    return asker.isBusy();
  }

  /** Stops all work, and lets go of the frames. */
  void rest() {
    asker.cancel();
    asked = null;
    wholeRun = null;
  }

  private void finish(Frame frame, boolean isWholeRun) {
    asker.ask(
        frame.scene().trace(),
        frame::withOverlays,
        finished -> {
          wholeRun = isWholeRun ? finished : wholeRun;
          show.accept(finished);
        },
        explain);
    show.accept(frame);
  }
}
