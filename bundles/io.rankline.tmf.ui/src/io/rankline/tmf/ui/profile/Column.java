package io.rankline.tmf.ui.profile;

import io.rankline.analysis.Balance;
import io.rankline.analysis.Subject;
import io.rankline.render.Units;
import io.rankline.tmf.ui.common.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * A column of the profile table.
 *
 * @param widest a text as wide as any in it
 * @param order the one that a first click gives
 */
record Column(
    String title, String tip, String widest, Function<Line, String> text, Comparator<Line> order) {
  static final Column EXCLUSIVE =
      time(
          "Exclusive",
          "Time while the region is the innermost",
          line -> line.time().exclusiveSeconds());
  static final Column INCLUSIVE =
      time(
          "Inclusive",
          "Time while the region is open; recursion counts once",
          line -> line.time().inclusiveSeconds());

  /** Those of regions or groups. In a sampled trace, there are no {@code mostCalls}. */
  static List<Column> ofRegions(
      String title, Metric metric, OptionalLong mostCalls, boolean spread) {
    String time = metric.name().toLowerCase(Locale.ROOT) + " time";
    List<Column> columns =
        common(
            title,
            Comparator.comparing(Line::name, String.CASE_INSENSITIVE_ORDER),
            share("Share", "Its " + time + ", as a part of the time in all regions"),
            mostCalls);
    if (spread) {
      columns.add(
          time("Least", "The least " + time + " of any rank", line -> spread(line).least()));
      columns.add(time("Mean", "The mean " + time + " of the ranks", line -> spread(line).mean()));
      columns.add(time("Most", "The most " + time + " of any rank", line -> spread(line).most()));
      columns.add(
          new Column(
              "on rank",
              "The rank with the most " + time,
              "00000",
              line -> spread(line).most() > 0 ? Integer.toString(spread(line).mostRank()) : "",
              largest(line -> spread(line).mostRank())));
    }
    return columns;
  }

  /** Those of ranks or locations. */
  static List<Column> ofUsage(String title, Subject subject, OptionalLong mostCalls) {
    return common(
        title,
        Comparator.comparingInt(line -> line.time().index()),
        subject.equals(Subject.ALL)
            ? share("In MPI", "The part of its time that it spends in MPI")
            : share("Share", "The part of its own time in all regions"),
        mostCalls);
  }

  private static List<Column> common(
      String title, Comparator<Line> byName, Column share, OptionalLong mostCalls) {
    List<Column> columns = new ArrayList<>();
    columns.add(new Column(title, "", "", Line::name, byName));

    columns.addAll(List.of(share, EXCLUSIVE, INCLUSIVE));
    if (mostCalls.isPresent()) {
      columns.add(
          new Column(
              "Calls",
              "The calls that begin in the range",
              Units.count(mostCalls.getAsLong()),
              line -> Texts.ifRecorded(line.time().calls(), Units::count),
              largest(line -> (double) line.time().calls().orElse(0))));
    }
    return columns;
  }

  private static Balance.Spread spread(Line line) {
    return Objects.requireNonNull(line.spread());
  }

  private static Column share(String title, String tip) {
    return new Column(
        title, tip, Widths.SHARE, line -> Units.percent(line.share()), largest(Line::share));
  }

  private static Column time(String title, String tip, ToDoubleFunction<Line> seconds) {
    return new Column(
        title,
        tip,
        Widths.TIME,
        line -> Units.seconds(seconds.applyAsDouble(line)),
        largest(seconds));
  }

  private static Comparator<Line> largest(ToDoubleFunction<Line> value) {
    return Comparator.comparingDouble(value).reversed();
  }
}
