package io.rankline.tmf.ui.common;

import io.rankline.analysis.Trace;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A view that shows the answer to one question. It asks again when the question or the trace
 * changes, off the UI thread, and cancels the stale query. The last answer stays until then.
 *
 * @param <Q> a record of all that the answer depends on, such as a selection and a width
 * @param <A> the answer
 */
public abstract class QueryView<Q, A> extends ActiveTraceView {
  private record Asked<Q>(Trace trace, Q question) {}

  private record Answered<Q, A>(Asked<Q> asked, A answer) {}

  private @Nullable Asker asker;
  private @Nullable Asked<Q> asked;
  private @Nullable Answered<Q, A> answered;

  /** The id is that in plugin.xml. */
  protected QueryView(String id) {
    super(id);
  }

  /** What to ask now, on the UI thread. May throw {@link NothingToShow}. */
  protected abstract Q question(ViewState state);

  /** A quicker question, whose answer is shown until that of a slow one is there. */
  protected Optional<Q> sketch(Trace trace, Q question) {
    return Optional.empty();
  }

  /** Makes the queries, off the UI thread. May throw {@link NothingToShow}. */
  protected abstract A answer(Trace trace, Q question);

  /**
   * Puts an answer into the widgets, on the UI thread; they are then painted anew. It is called
   * again with the same answer after a change that leaves the question alone, such as a colour's.
   * May throw {@link NothingToShow}.
   */
  protected abstract void show(ViewState state, Q question, A answer);

  /** What to export as CSV, off the UI thread. It may make more queries. */
  protected abstract Sheet sheet(Trace trace, Styles styles, Q question, A answer);

  @Override
  protected final void refresh(ViewState state) {
    Asked<Q> now = new Asked<>(state.trace(), question(state));
    if (answered != null && answered.asked().equals(now)) {
      asker().cancel();
      asked = now;
      present(state, answered);
    } else if (!now.equals(asked)) {
      asked = now;
      if (answered == null || answered.asked().trace().definitions() != state.definitions()) {
        // The last answer's indices are another trace's.
        answered = null;
        explain("Working…");
      }
      ask(state, sketch(now.trace(), now.question()).orElse(now.question()), now);
    }
  }

  /** Asks a question, and then the goal if that was only its sketch. */
  private void ask(ViewState state, Q question, Asked<Q> goal) {
    boolean last = question.equals(goal.question());
    asker()
        .ask(
            goal.trace(),
            trace -> answer(trace, question),
            answer -> {
              answered = new Answered<>(new Asked<>(goal.trace(), question), answer);
              present(state, answered);
              if (!last) {
                ask(state, goal.question(), goal);
              }
            },
            why -> {
              if (last) {
                answered = null;
                explain(why);
              } else {
                ask(state, goal.question(), goal);
              }
            });
  }

  private void present(ViewState state, Answered<Q, A> latest) {
    try {
      show(state, latest.asked().question(), latest.answer());
      showContent();
    } catch (NothingToShow why) {
      explain(String.valueOf(why.getMessage()));
    }
  }

  @Override
  protected final void rest() {
    if (asker != null) {
      asker.cancel();
    }
    asked = null;
    if (state().isEmpty()) {
      answered = null;
    }
  }

  @Override
  protected boolean isWorking() {
    return asker != null && asker.isBusy();
  }

  @Override
  public final Supplier<Sheet> sheet() {
    Answered<Q, A> shown = Objects.requireNonNull(answered, "the view shows nothing");
    Styles styles = state().orElseThrow().styles(theme());
    Asked<Q> goal = asked == null ? shown.asked() : asked;
    // An export is never of a sketch, nor of a stale answer.
    return () ->
        sheet(
            goal.trace(),
            styles,
            goal.question(),
            goal.equals(shown.asked()) ? shown.answer() : answer(goal.trace(), goal.question()));
  }

  private Asker asker() {
    if (asker == null) {
      asker = new Asker(content());
    }
    return asker;
  }
}
