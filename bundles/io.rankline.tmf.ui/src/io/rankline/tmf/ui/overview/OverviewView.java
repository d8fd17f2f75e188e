package io.rankline.tmf.ui.overview;

import io.rankline.analysis.Trace;
import io.rankline.render.Box;
import io.rankline.render.TimeAxis;
import io.rankline.tmf.ui.common.QueryView;
import io.rankline.tmf.ui.common.Screen;
import io.rankline.tmf.ui.common.Sheet;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.Theme;
import io.rankline.tmf.ui.common.ViewState;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** The whole run, with the visible range marked. A zoom asks it for no query. */
@SuppressWarnings("NullAway.Init") // The workbench has the widgets made before it uses the view.
public final class OverviewView extends QueryView<Overview.Question, Overview> {
  /** The id in plugin.xml. */
  public static final String ID = "io.rankline.views.overview";

  private static final double VEIL = 0.45;

  private Canvas canvas;
  private @Nullable Overview overview;
  private @Nullable Image image;

  /** For the workbench. */
  public OverviewView() {
    super(ID);
  }

  @Override
  protected void create(Composite parent) {
    canvas = new Canvas(parent, SWT.DOUBLE_BUFFERED | SWT.NO_BACKGROUND);
    canvas.setToolTipText(
        "The whole run: on the left each rank, on the right the share of ranks in each kind of"
            + " region.\nDrag to zoom and to move; double-click to see all.");
    canvas.addListener(SWT.Paint, event -> paint(event.gc));
    canvas.addListener(SWT.Dispose, _ -> setImage(null));
    new RangeHandle(canvas, this::axes);
  }

  @Override
  protected Overview.Question question(ViewState state) {
    return new Overview.Question(
        state.everything(), content().getParent().getSize(), state.styles(theme()));
  }

  @Override
  protected Overview answer(Trace trace, Overview.Question question) {
    return Overview.of(trace, question);
  }

  @Override
  protected void show(ViewState state, Overview.Question question, Overview answer) {
    if (answer != overview) {
      overview = answer;
      Image drawn = new Image(canvas.getDisplay(), question.size().x, question.size().y);
      GC gc = new GC(drawn);
      Screen screen = new Screen(gc);
      screen.fill(new Box(0, 0, question.size().x, question.size().y), question.look().paper());
      answer.draw(screen, state.source().timeBase().offsetNanos());
      gc.dispose();
      setImage(drawn);
    }
  }

  @Override
  protected Sheet sheet(Trace trace, Styles styles, Overview.Question question, Overview answer) {
    return answer.sheet();
  }

  /** Where the run lies on the canvas: in the thumbnail, and in the shares beside it. */
  public List<TimeAxis> axes() {
    return overview == null ? List.of() : overview.axes();
  }

  /** The lines of the key, such as "MPI 30.0%". */
  public List<String> key() {
    return overview == null ? List.of() : overview.key();
  }

  private void setImage(@Nullable Image next) {
    if (image != null) {
      image.dispose();
    }
    image = next;
  }

  private void paint(GC gc) {
    Screen screen = new Screen(gc);
    Theme theme = theme();
    screen.fill(new Box(0, 0, canvas.getSize().x, canvas.getSize().y), theme.background());
    if (image == null || state().isEmpty()) {
      return;
    }
    gc.drawImage(image, 0, 0);
    for (TimeAxis axis : axes()) {
      Box plot = axis.plot();
      Box window = RangeHandle.window(axis, state().get().visible());
      screen.shade(
          new Box(plot.x(), plot.y(), Math.max(0, window.x() - plot.x()), plot.height()),
          theme.background(),
          VEIL);
      screen.shade(
          new Box(
              window.right(), plot.y(), Math.max(0, plot.right() - window.right()), plot.height()),
          theme.background(),
          VEIL);
      screen.outline(
          new Box(window.x() - 2, window.y() - 2, window.width() + 4, window.height() + 4),
          2,
          theme.accent());
    }
  }
}
