package io.rankline.tmf.ui.common;

import io.rankline.model.Problem;
import io.rankline.render.Units;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import org.eclipse.jface.action.LegacyActionTools;

/** Values in words, the same in all views. */
public final class Texts {
  /** What a view says when the active trace is not one of Rankline's. */
  public static final String NO_TRACE = "No parallel trace is in front.";

  private Texts() {}

  /** Text for a label, tooltip, menu or dialog, which would take an ampersand for a shortcut. */
  public static String inLabel(String text) {
    return LegacyActionTools.escapeMnemonics(text);
  }

  /** The same for a {@code Link}, which would also take tags. */
  public static String inLink(String text) {
    return inLabel(text).replace('<', '‹');
  }

  /** A link after other words in a {@code Link}, whose click gives the name as the event's text. */
  public static String link(String name, String text) {
    return "  <a href=\"" + name + "\">" + text + "</a>";
  }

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
