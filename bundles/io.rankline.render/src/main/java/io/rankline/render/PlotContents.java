package io.rankline.render;

import io.rankline.analysis.Arrows;
import io.rankline.analysis.Errand;
import io.rankline.analysis.Trace;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ForkJoinTask;

/** The calls and messages of a plot. They are asked for together, which takes one round trip. */
public final class PlotContents {
  private record Answer(StateCells states, Optional<Arrows> arrows) {}

  private record Question(
      TimeAxis axis, List<Rows.Band> bands, List<Integer> ownColored, int depth, boolean messages)
      implements Errand<Answer> {
    @Override
    public Answer runOn(Trace trace) {
      int locations = trace.definitions().locations().size();
      ForkJoinTask<Optional<Arrows>> arrows =
          ForkJoinTask.adapt(() ->
                  messages
                      ? Optional.of(ArrowPainter.find(trace, axis, new Rows(bands, locations)))
                      : Optional.<Arrows>empty())
              .fork();
      StateCells states =
          new StateCells.Question(axis, bands, ownColored).runOn(trace.cutAtDepth(depth));
      return new Answer(states, arrows.join());
    }
  }

  private final StatePainter states;
  private final Optional<ArrowPainter> arrows;

  /** Makes the queries, with the call stacks cut off below a depth, and paints the pixels. */
  public PlotContents(Trace trace, Plot plot, int depth, boolean withMessages) {
    List<Integer> ownColored = StatePainter.ownColored(trace, plot.look());
    Answer answer =
        trace.run(new Question(plot.axis(), plot.rows().bands(), ownColored, depth, withMessages));
    states = new StatePainter(trace.definitions().regions(), plot, answer.states);
    arrows = answer.arrows.map(found -> new ArrowPainter(plot, found));
  }

  /** What the locations do. */
  public StatePainter states() {
    return states;
  }

  /** The messages, if they were asked for. */
  public Optional<ArrowPainter> arrows() {
    return arrows;
  }
}
