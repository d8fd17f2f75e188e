package io.rankline.analysis.settings;

import io.rankline.analysis.Selection;
import io.rankline.model.Location;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Chooses the locations to show. One passes if it matches a rule that shows, or if there is no such
 * rule, and matches no rule that hides.
 */
public record RankFilter(List<Rule> rules) {
  /** Lets all pass. */
  public static final RankFilter ALL = new RankFilter(List.of());

  /** How the text of a rule is read. */
  public enum Syntax {
    /** A list of ranks with all their threads, such as {@code 0-63:2,100} or {@code 0:63:2,100}. */
    RANKS,
    /**
     * hpcviewer's {@code RANKS,THREADS}, each side {@code min:max:stride}. So {@code 3:7:2} is all
     * threads of ranks 3, 5 and 7, {@code 4:} is rank 4 and up, and {@code ,1} is thread 1 of each.
     */
    PATTERN,
    /**
     * A part of the name of the node, process or thread, in any letter case. See {@link
     * NameSearch}.
     */
    NAME
  }

  /** One rule, with its text as the user typed it. */
  public record Rule(boolean shows, Syntax syntax, String text) {
    /** Refuses a text that cannot be read, with an exception whose message is for the user. */
    public Rule {
      Objects.requireNonNull(matcher(syntax, text));
    }
  }

  /** Keeps a copy of the list. */
  public RankFilter {
    rules = List.copyOf(rules);
  }

  /** Shows what one line of text names: ranks if it is a list of them, and else a name. */
  public static RankFilter typed(String text) {
    if (text.isBlank()) {
      return ALL;
    }
    boolean ranks =
        Arrays.stream(text.split(",", -1))
            .allMatch(item -> !item.isBlank() && NumberRange.parse(item).isPresent());
    return ALL.showing(ranks ? Syntax.RANKS : Syntax.NAME, text.strip());
  }

  /** Rising ranks in {@link Syntax#RANKS}, such as "0-3,8". */
  public static String listOf(List<Integer> ranks) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < ranks.size(); at++) {
      int first = ranks.get(at);
      while (at + 1 < ranks.size() && ranks.get(at + 1) == ranks.get(at) + 1) {
        at++;
      }
      text.append(text.isEmpty() ? "" : ",").append(first);
      text.append(ranks.get(at) == first ? "" : "-" + ranks.get(at));
    }
    return text.toString();
  }

  /** This filter with one more rule, which shows. See {@link Rule#Rule} for faults. */
  public RankFilter showing(Syntax syntax, String text) {
    return with(new Rule(true, syntax, text));
  }

  /** This filter with one more rule, which hides. */
  public RankFilter hiding(Syntax syntax, String text) {
    return with(new Rule(false, syntax, text));
  }

  private RankFilter with(Rule rule) {
    return new RankFilter(Stream.concat(rules.stream(), Stream.of(rule)).toList());
  }

  /** The selection without the locations that do not pass. */
  public Selection apply(Selection selection, List<Location> locations) {
    boolean showsAll = rules.stream().noneMatch(Rule::shows);
    Predicate<Location> passes = matcher(true).or(_ -> showsAll).and(matcher(false).negate());
    return selection.on(
        selection.locations().stream().filter(index -> passes.test(locations.get(index))).toList());
  }

  private Predicate<Location> matcher(boolean shows) {
    List<Predicate<Location>> matchers =
        rules.stream()
            .filter(rule -> rule.shows == shows)
            .map(rule -> matcher(rule.syntax, rule.text))
            .toList();
    return location -> matchers.stream().anyMatch(matcher -> matcher.test(location));
  }

  private static Predicate<Location> matcher(Syntax syntax, String text) {
    return switch (syntax) {
      case RANKS -> ranks(text);
      case PATTERN -> pattern(text);
      case NAME -> {
        Predicate<String> name = NameSearch.of(text);
        yield location ->
            Stream.of(location.node(), location.process(), location.name()).anyMatch(name);
      }
    };
  }

  private static Predicate<Location> ranks(String text) {
    List<NumberRange> ranges = new ArrayList<>();
    for (String item : text.split(",", -1)) {
      ranges.add(
          NumberRange.parse(item)
              .filter(_ -> !item.isBlank())
              .orElseThrow(() ->
                  new IllegalArgumentException(
                      "needs ranks such as 3 or 0-63:2,100, not '" + text + "'")));
    }
    IntPredicate listed = NumberRange.anyOf(ranges);
    return location -> listed.test(location.rank());
  }

  private static Predicate<Location> pattern(String text) {
    String[] sides = text.split(",", -1);
    Optional<NumberRange> ranks = NumberRange.parse(sides[0]);
    Optional<NumberRange> threads = NumberRange.parse(sides.length > 1 ? sides[1] : "");
    if (text.isBlank() || sides.length > 2 || ranks.isEmpty() || threads.isEmpty()) {
      throw new IllegalArgumentException(
          "needs RANKS,THREADS, each as min:max:stride, such as 0:63:2,0 or ,1, not '"
              + text
              + "'");
    }
    return location -> ranks.get().holds(location.rank()) && threads.get().holds(location.thread());
  }
}
