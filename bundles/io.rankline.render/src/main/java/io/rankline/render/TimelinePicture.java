package io.rankline.render;

import io.rankline.analysis.Errand;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.model.Location;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The timeline as a picture, with title, row labels, time axis and legend. It needs neither a
 * display nor installed fonts. A picture too small for its labels holds the plot alone.
 */
public final class TimelinePicture {
  /** The largest width and height, in pixels. */
  public static final int LARGEST = 16_384;

  private static final int MARGIN = 14;
  private static final int TITLE_SIZE = 16;
  private static final int HEADER = 56;
  private static final int FOOTER = TimeAxis.HEIGHT + Legend.HEIGHT + 8;
  private static final int LABEL_GAP = 8;
  private static final int LEAST_LABELLED_WIDTH = 320;
  private static final int LEAST_LABELLED_HEIGHT = HEADER + FOOTER + 30;
  private static final int TALLEST_ROW = 44;
  private static final int TALLEST_PLOT = 1024;

  private record Outline(List<Integer> outliers, Map<Integer, Double> shownSeconds) {}

  /** All that can be asked before the rows are laid out. */
  private record Survey(Selection selection, Box box, int depth, boolean labelled)
      implements Errand<Outline> {
    @Override
    public Outline runOn(Trace trace) {
      return new Outline(
          FittedRows.outliers(trace, selection, box),
          labelled ? Legend.shownSeconds(trace, selection, depth) : Map.of());
    }
  }

  private final Trace trace;
  private final Selection selection;
  private final int depth;
  private String remark = "";
  private String title;
  private boolean diagnosed;

  /** A picture of a selection, without the locations that hold only counters. */
  public TimelinePicture(Trace trace, Selection selection) {
    this(trace, selection, Trace.INNERMOST);
  }

  /** The same with the call stacks cut off below a depth. */
  public TimelinePicture(Trace trace, Selection selection, int depth) {
    this.trace = trace.cutAtDepth(depth);
    this.depth = depth;
    title = title(trace);
    List<Integer> rows = Rows.drawn(trace, selection.locations());
    long end = Math.max(selection.toNanos(), selection.fromNanos() + 1);
    this.selection = new Selection(selection.fromNanos(), end, rows);
  }

  /** Adds a few words to the caption. */
  public void remark(String words) {
    remark = words;
  }

  /** Also draws the waiting and the critical path, which need a diagnosis, under another title. */
  public void showDiagnosis(String heading) {
    title = heading;
    diagnosed = true;
  }

  /** The height that suits the number of rows. */
  public int naturalHeight() {
    int rows = Math.max(1, selection.locations().size());
    int pitch = Math.min(TALLEST_ROW, TALLEST_PLOT / rows);
    return HEADER + (pitch == 0 ? TALLEST_PLOT : rows * pitch) + FOOTER;
  }

  /** Draws the picture at a size from 1 to {@link #LARGEST}. The stream stays open. */
  public void write(OutputStream out, PictureFormat format, int width, int height)
      throws IOException {
    if (Math.min(width, height) < 1 || Math.max(width, height) > LARGEST) {
      throw new IllegalArgumentException("a picture has 1 to " + LARGEST + " pixels a side");
    }
    boolean labelled = width >= LEAST_LABELLED_WIDTH && height >= LEAST_LABELLED_HEIGHT;
    Box box = new Box(0, 0, width, height);
    if (labelled) {
      int left = MARGIN + Math.min(width / 4, widestLabel()) + LABEL_GAP;
      box = new Box(left, HEADER, width - left - MARGIN, height - HEADER - FOOTER);
    }
    TimeAxis axis = new TimeAxis(selection, box);
    Look look = Look.recorded(trace.definitions());
    Outline outline = trace.run(new Survey(selection, box, depth, labelled));
    FittedRows rows =
        new FittedRows(
            selection.locations(), outline.outliers, box, trace.definitions().locations().size());
    Plot plot = new Plot(axis, rows.rows(), look);
    PlotContents contents = new PlotContents(trace, plot, depth, true);
    StatePainter states = contents.states();
    ArrowPainter arrows = contents.arrows().orElseThrow();

    Canvas canvas = format.canvas(width, height);
    List<Layer> layers =
        diagnosed
            ? List.of(new WaitPainter(trace, plot), arrows, new PathPainter(trace, plot))
            : List.of(arrows);
    states.draw(canvas);
    layers.forEach(layer -> layer.draw(canvas));
    states.drawLabels(canvas);
    if (labelled) {
      int room = width - 2 * MARGIN;
      String caption =
          Stream.concat(
                  Stream.of(
                      axis.range(),
                      remark,
                      depth == Trace.INNERMOST ? "" : "call depth " + depth,
                      rows.describe()),
                  layers.stream().map(Layer::describe))
              .filter(part -> !part.isEmpty())
              .collect(Collectors.joining(" · "));
      canvas.text(Typeface.fit(title, TITLE_SIZE, room), MARGIN, 19, TITLE_SIZE, Canvas.INK);
      canvas.text(
          Typeface.fit(caption, Canvas.TEXT, room), MARGIN, 39, Canvas.TEXT, Canvas.FAINT_INK);
      rows.drawLabels(
          canvas, new Box(MARGIN, box.y(), box.x() - LABEL_GAP - MARGIN, box.height()), look);
      axis.draw(canvas, width, look);
      Box legend = new Box(MARGIN, box.bottom() + TimeAxis.HEIGHT, room, Legend.HEIGHT);
      Legend.draw(canvas, legend, outline.shownSeconds, trace.definitions().regions());
    }
    canvas.write(out);
  }

  /** The file with its folder, as most OTF2 traces are called "traces.otf2". */
  public static String title(Trace trace) {
    Path file = trace.info().file().toAbsolutePath().normalize();
    int names = file.getNameCount();
    return file.subpath(Math.max(0, names - 2), names).toString();
  }

  private int widestLabel() {
    List<Location> locations = trace.definitions().locations();
    double widest = 0;
    for (int location : selection.locations()) {
      widest = Math.max(widest, Typeface.width(locations.get(location).label(), Canvas.TEXT));
    }
    return (int) widest + 2;
  }
}
