package io.rankline.tmf.ui.messages;

import io.rankline.analysis.Bin;
import io.rankline.analysis.MessageMatrix;
import io.rankline.analysis.MessageScope;
import io.rankline.analysis.MessageSizes;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.analysis.Traffic;
import io.rankline.model.Location;
import io.rankline.render.Units;
import io.rankline.render.charts.Histogram;
import io.rankline.render.charts.MatrixChart;
import io.rankline.render.charts.MatrixChart.Place;
import io.rankline.render.charts.Measure;
import io.rankline.tmf.ui.charts.Caption;
import io.rankline.tmf.ui.charts.ChartPane;
import io.rankline.tmf.ui.charts.Choice;
import io.rankline.tmf.ui.common.Actions;
import io.rankline.tmf.ui.common.Change;
import io.rankline.tmf.ui.common.NothingToShow;
import io.rankline.tmf.ui.common.QueryView;
import io.rankline.tmf.ui.common.Sheet;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.ViewState;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.eclipse.jface.action.IAction;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** The messages that begin in the range: a matrix of senders and receivers, and their sizes. */
@SuppressWarnings("NullAway.Init") // The workbench has the widgets made before it uses the view.
public final class CommunicationView
    extends QueryView<CommunicationView.Question, CommunicationView.Answer> {
  /** The id in plugin.xml. */
  public static final String ID = "io.rankline.views.communication";

  record Question(
      MessageScope scope, int cellsPerSide, boolean withSizes, boolean onlySizes, String where) {}

  record Answer(MessageMatrix matrix, MessageSizes sizes) {}

  private enum Parts {
    MATRIX_AND_SIZES,
    MATRIX,
    SIZES
  }

  /** A part of the matrix, by the first and last rank of each side. */
  private record Block(int firstSender, int lastSender, int firstReceiver, int lastReceiver) {}

  /** The parts that the user has zoomed into, the latest first. */
  private final Deque<Block> zooms = new ArrayDeque<>();

  private Choice<Measure> measure;
  private Choice<Parts> parts;
  private IAction zoomOut;
  private Caption caption;
  private SashForm sash;
  private ChartPane<Place> matrixPane;
  private ChartPane<Bin> sizesPane;
  private @Nullable MessageMatrix shown;

  /** For the workbench. */
  public CommunicationView() {
    super(ID);
  }

  @Override
  protected void create(Composite parent) {
    measure =
        new Choice<>(
                getViewSite(), "Colours", Choice.of(Measure.class, Measure::label), this::update)
            .inToolbar();
    parts = new Choice<>(getViewSite(), "Show", Choice.of(Parts.class), this::update).inMenu();
    zoomOut =
        Actions.of(
            "Zoom Out",
            "zoom-out",
            () -> {
              zooms.poll();
              update();
            });
    zoomOut.setToolTipText(
        "Back to the ranks shown before (Esc). Click or drag in the matrix to zoom in.");
    getViewSite().getActionBars().getToolBarManager().add(zoomOut);
    caption = new Caption(parent);
    sash = new SashForm(parent, SWT.HORIZONTAL);
    caption.above(sash);
    matrixPane = new ChartPane<>(sash);
    sizesPane = new ChartPane<>(sash);
    sash.setWeights(3, 2);
    matrixPane.onClick(place -> zoomIn(place, place));
    matrixPane.onDrag(this::zoomIn);
    matrixPane.onEscape(zoomOut::run);
    matrixPane.control().addListener(SWT.Resize, _ -> update());
  }

  private void zoomIn(Place one, Place other) {
    MessageMatrix matrix = Objects.requireNonNull(shown);
    Block block =
        new Block(
            matrix.senders().get(Math.min(one.row(), other.row())).first(),
            matrix.senders().get(Math.max(one.row(), other.row())).last(),
            matrix.receivers().get(Math.min(one.column(), other.column())).first(),
            matrix.receivers().get(Math.max(one.column(), other.column())).last());
    boolean missed = one.equals(other) && matrix.at(one.row(), one.column()).isEmpty();
    if (!missed && !block.equals(zooms.peek())) {
      zooms.push(block);
      update();
    }
  }

  @Override
  protected void changed(Change change) {
    if (change == Change.ACTIVE_TRACE) {
      zooms.clear();
    }
  }

  @Override
  protected Question question(ViewState state) {
    zoomOut.setEnabled(!zooms.isEmpty());
    OptionalLong messages = state.trace().info().messages();
    if (messages.orElse(0) == 0) {
      throw new NothingToShow(
          messages.isEmpty()
              ? "This format does not record messages."
              : "This trace has no point-to-point message with both a send and a receive.");
    }
    Selection range = state.focus();
    MessageScope scope = MessageScope.among(range);
    String where = Caption.where(state);
    Block block = zooms.peek();
    if (block != null) {
      scope =
          MessageScope.between(
              range.on(within(state, block.firstSender, block.lastSender)),
              within(state, block.firstReceiver, block.lastReceiver));
      where += " " + ends(block) + ". Zoom Out shows the other ranks";
    }
    Point size = content().getSize();
    int width =
        parts.get() == Parts.MATRIX_AND_SIZES
            ? size.x * sash.getWeights()[0] / Arrays.stream(sash.getWeights()).sum()
            : size.x;
    return new Question(
        scope,
        MatrixChart.cellsPerSide(width, size.y - Caption.HEIGHT),
        parts.get() != Parts.MATRIX,
        parts.get() == Parts.SIZES,
        where);
  }

  private static List<Integer> within(ViewState state, int firstRank, int lastRank) {
    List<Location> all = state.definitions().locations();
    return state.everything().locations().stream()
        .filter(at -> all.get(at).rank() >= firstRank && all.get(at).rank() <= lastRank)
        .toList();
  }

  private static String ends(Block block) {
    return "from "
        + MatrixChart.ranks(block.firstSender, block.lastSender)
        + " to "
        + MatrixChart.ranks(block.firstReceiver, block.lastReceiver);
  }

  @Override
  protected Answer answer(Trace trace, Question question) {
    MessageMatrix matrix = trace.messageMatrix(question.scope(), question.cellsPerSide());
    if (matrix.cells().isEmpty()) {
      throw new NothingToShow("No message begins " + question.where() + ".");
    }
    return new Answer(
        matrix,
        question.withSizes()
            ? trace.messageSizes(question.scope())
            : new MessageSizes(List.of(), 0));
  }

  @Override
  protected void show(ViewState state, Question question, Answer answer) {
    shown = answer.matrix();
    Styles styles = state.styles(theme());
    Traffic total = answer.matrix().total();
    MessageMatrix.Ranks first = answer.matrix().senders().get(0);
    boolean folded = first.first() != first.last();
    caption.set(
        Caption.range(state, question.scope().senders())
            + ": "
            + Units.count(total.messages(), "message")
            + (total.bytes().isPresent()
                ? ", " + Units.bytes(total.bytes().getAsLong())
                : " of unknown size")
            + (zooms.isEmpty() ? "" : " in this part")
            + (folded ? ", by blocks" : ""));
    boolean sizes = !answer.sizes().bins().isEmpty();
    sash.setMaximizedControl(
        !sizes ? matrixPane.control() : question.onlySizes() ? sizesPane.control() : null);
    matrixPane.show(new MatrixChart(answer.matrix(), measure.get()), styles);
    sizesPane.show(Histogram.of(answer.sizes()), styles);
  }

  /** The sizes if they are shown alone, and else each pair of ranks, also of a folded matrix. */
  @Override
  protected Sheet sheet(Trace trace, Styles styles, Question question, Answer answer) {
    if (question.onlySizes() && !answer.sizes().bins().isEmpty()) {
      return new Sheet(
          List.of("least_bytes", "most_bytes", "messages"),
          answer.sizes().bins().stream()
              .map(bin -> List.of(bin.from(), bin.to() - 1, bin.count()))
              .toList());
    }
    MessageMatrix pairs =
        trace.messageMatrix(question.scope(), trace.definitions().locations().size());
    return new Sheet(
        List.of("sender", "receiver", "messages", "bytes", "time_s"),
        pairs.cells().stream()
            .map(cell ->
                Sheet.row(
                    pairs.senders().get(cell.row()).first(),
                    pairs.receivers().get(cell.column()).first(),
                    cell.traffic().messages(),
                    cell.traffic().bytes(),
                    cell.traffic().seconds()))
            .toList());
  }
}
