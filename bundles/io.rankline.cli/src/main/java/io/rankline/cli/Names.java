package io.rankline.cli;

import io.rankline.analysis.Trace;
import io.rankline.analysis.settings.NameSearch;
import io.rankline.model.Region;
import io.rankline.render.Units;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds regions, counters and the like by the names that a user types. */
final class Names {
  private static final int MOST_LISTED = 8;

  private Names() {}

  /**
   * The indices of the name itself, or else of it in any letter case, or else of all that match it.
   */
  static List<Integer> all(String option, String text, List<String> names) throws UsageException {
    for (Predicate<String> fits :
        List.<Predicate<String>>of(text::equals, text::equalsIgnoreCase, NameSearch.of(text))) {
      List<Integer> found =
          IntStream.range(0, names.size()).filter(i -> fits.test(names.get(i))).boxed().toList();
      if (!found.isEmpty() && !text.isBlank()) {
        return found;
      }
    }
    throw new UsageException(
        option
            + ": the trace has no '"
            + text
            + "'; it has "
            + (names.isEmpty() ? "none" : some(names)));
  }

  /** The indices for each of some texts, or all if there is no text. */
  static Set<Integer> chosen(String option, List<String> texts, List<String> names)
      throws UsageException {
    Set<Integer> chosen = new TreeSet<>();
    for (String text : texts) {
      chosen.addAll(all(option, text, names));
    }
    if (texts.isEmpty()) {
      IntStream.range(0, names.size()).forEach(chosen::add);
    }
    return chosen;
  }

  /** The same as {@link #all}, where only one will do. */
  static int one(String option, String text, List<String> names) throws UsageException {
    List<Integer> found = all(option, text, names);
    if (found.size() > 1) {
      throw new UsageException(
          option + ": '" + text + "' may mean " + some(found.stream().map(names::get).toList()));
    }
    return found.get(0);
  }

  static List<String> ofRegions(Trace trace) {
    return trace.definitions().regions().stream().map(Region::name).toList();
  }

  private static String some(List<String> names) {
    String listed = String.join(", ", names.subList(0, Math.min(MOST_LISTED, names.size())));
    return names.size() <= MOST_LISTED
        ? listed
        : listed + " and " + Units.count(names.size() - MOST_LISTED) + " more";
  }
}
