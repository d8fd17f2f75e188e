package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.Trace;
import io.rankline.render.ArrowPainter;
import io.rankline.render.Box;
import io.rankline.render.FittedRows;
import io.rankline.render.Layer;
import io.rankline.render.Lettering;
import io.rankline.render.Look;
import io.rankline.render.Plot;
import io.rankline.render.PlotContents;
import io.rankline.render.Rows;
import io.rankline.render.StatePainter;
import io.rankline.render.Surface;
import io.rankline.render.TimeAxis;
import io.rankline.render.Units;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A scene with the answers to its queries, ready to draw.
 *
 * @param overlays empty until they have been made
 */
record Frame(
    Scene scene,
    Plot plot,
    Optional<FittedRows> fitted,
    StatePainter states,
    Optional<ArrowPainter> arrows,
    List<Layer> overlays) {

  /** The height of the line with the colours and the notes. */
  static final int FOOTER = 20;

  private static final int SWATCH = 10;
  private static final int LONGEST_NAME = 150;

  /** Makes the queries for the calls and the messages, side by side. */
  static Frame of(Trace queries, Scene scene) {
    int locations = queries.definitions().locations().size();
    Box box = scene.axis().plot();
    Optional<FittedRows> fitted =
        scene.layout() instanceof RowLayout.Fitted all
            ? Optional.of(
                new FittedRows(all.locations(), scene.findOutliers(queries), box, locations))
            : Optional.empty();
    Rows rows =
        fitted
            .map(FittedRows::rows)
            .orElseGet(() -> ((RowLayout.Tree) scene.layout()).rows(box, locations));
    Plot plot = new Plot(scene.axis(), rows, scene.look());
    PlotContents contents = new PlotContents(queries, plot, scene.depth(), scene.showsMessages());
    return new Frame(scene, plot, fitted, contents.states(), contents.arrows(), List.of());
  }

  /** Makes the queries for the overlays. */
  Frame withOverlays(Trace queries) {
    List<Layer> layers =
        scene.overlays().stream()
            .map(overlay -> overlay.maker().make(queries, plot, scene.look().styles()))
            .toList();
    return new Frame(scene, plot, fitted, states, arrows, layers);
  }

  /** Draws the rows with their labels, and of the overlays those that lie on the calls. */
  void drawRows(Surface surface) {
    surface.fill(new Box(0, 0, scene.size().x, scene.size().y), plot.look().paper());
    states.draw(surface);
    overlays.stream().filter(Layer::liesOnCalls).forEach(layer -> layer.draw(surface));
    arrows.ifPresent(layer -> layer.draw(surface));
    states.drawLabels(surface);
    fitted.ifPresent(rows -> rows.drawLabels(surface, scene.labelColumn(), plot.look()));
    if (scene.layout() instanceof RowLayout.Tree tree) {
      tree.drawLabels(surface, scene.labelColumn(), plot.look());
    }
  }

  /** What a reader must know about the rows, the arrows and the overlays. */
  String notes() {
    int unseen = scene.allRows() - plot.rows().shown().size();
    return Stream.concat(
            Stream.of(
                fitted.map(FittedRows::describe).orElse(""),
                unseen == 0 ? "" : "scroll for " + Units.count(unseen) + " more"),
            Stream.concat(arrows.stream(), overlays.stream()).map(Layer::describe))
        .filter(note -> !note.isEmpty())
        .collect(Collectors.joining(" · "));
  }

  /** Draws the colours that cover the most, as far as there is room beside the notes. */
  void drawFooter(Surface surface) {
    Look look = plot.look();
    Lettering font = surface.lettering();
    int top = plot.box().bottom() + TimeAxis.HEIGHT;
    int middle = top + FOOTER / 2 - 2;
    surface.fill(new Box(0, top, scene.size().x, FOOTER), look.paper());
    String notes = font.fit(notes(), Surface.TEXT, scene.size().x - 2 * Scene.MARGIN);
    int right = scene.size().x - Scene.MARGIN - (int) font.width(notes, Surface.TEXT);
    surface.text(notes, right, middle, Surface.TEXT, look.faintInk());
    int x = Scene.MARGIN;
    for (StatePainter.Paint paint : states.paints()) {
      String name = font.fit(paint.name(), Surface.TEXT, LONGEST_NAME);
      int next = x + SWATCH + 4 + (int) font.width(name, Surface.TEXT) + 14;
      if (next > right) {
        break;
      }
      surface.fill(new Box(x, middle - SWATCH / 2, SWATCH, SWATCH), paint.color());
      surface.text(name, x + SWATCH + 4, middle, Surface.TEXT, look.ink());
      x = next;
    }
  }
}
