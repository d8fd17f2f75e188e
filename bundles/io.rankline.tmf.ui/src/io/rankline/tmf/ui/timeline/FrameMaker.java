package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.Trace;
import io.rankline.tmf.ui.common.Asker;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.swt.widgets.Widget;
import org.jspecify.annotations.Nullable;

/**
 * Turns the latest scene into frames, off the UI thread. The calls and messages come first, in the
 * rows of the last frame. The overlays follow, and new rows if the range has other outliers.
 */
final class FrameMaker {
  private final Asker asker;
  private final Consumer<Frame> show;
  private final Consumer<String> explain;
  private @Nullable Scene asked;
  private @Nullable Frame latest;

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
    Frame last = latest;
    if (wholeRun != null && wholeRun.scene().equals(scene)) {
      asker.cancel();
      publish(wholeRun);
    } else if (last != null && last.scene().hasRowsOf(scene)) {
      ask(
          scene,
          trace -> Frame.of(trace, scene, last.outliers()),
          frame -> {
            publish(frame);
            checkOutliers(frame, isWholeRun);
          });
    } else {
      ask(
          scene,
          trace -> Frame.of(trace, scene, scene.findOutliers(trace)),
          frame -> finish(frame, isWholeRun));
    }
  }

  boolean isBusy() {
    return asker.isBusy();
  }

  /** Stops all work, and lets go of the frames. */
  void rest() {
    asker.cancel();
    asked = null;
    latest = null;
    wholeRun = null;
  }

  private void checkOutliers(Frame frame, boolean isWholeRun) {
    Scene scene = frame.scene();
    ask(
        scene,
        trace -> {
          List<Integer> outliers = scene.findOutliers(trace);
          return outliers.equals(frame.outliers()) ? frame : Frame.of(trace, scene, outliers);
        },
        checked -> finish(checked, isWholeRun));
  }

  private void finish(Frame frame, boolean isWholeRun) {
    publish(frame);
    ask(
        frame.scene(),
        frame::withOverlays,
        finished -> {
          wholeRun = isWholeRun ? finished : wholeRun;
          publish(finished);
        });
  }

  private void ask(Scene scene, Function<Trace, Frame> query, Consumer<Frame> then) {
    asker.ask(scene.trace(), query, then, explain);
  }

  private void publish(Frame frame) {
    if (frame != latest) {
      latest = frame;
      show.accept(frame);
    }
  }
}
