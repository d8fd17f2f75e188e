package io.rankline.tmf.ui.common;

import io.rankline.model.Problem;
import io.rankline.render.Units;
import java.util.OptionalLong;
import java.util.function.LongFunction;

/** Values in words, the same in all views. */
public final class Texts {
  /** What a view says when the active trace is not one of Rankline's. */
  public static final String NO_TRACE = "Open a parallel trace with File > Open Trace.";

  private Texts() {}

  /** Such as "1.250 ms". */
  public static String duration(long nanos) {
    return Units.seconds(nanos / 1e9);
  }

  /** The value in words, or that the trace lacks it. */
  public static String ifRecorded(OptionalLong value, LongFunction<String> words) {
    return value.isPresent() ? words.apply(value.getAsLong()) : "not recorded";
  }

  /** Such as "sends have no receive (3)". */
  public static String problem(Problem problem) {
    return problem.kind().description() + " (" + Units.count(problem.count()) + ")";
  }
}
