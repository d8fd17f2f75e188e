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
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * A column of the profile table.
 *
 * @param digits its width
 * @param order the one that a first click gives
 */
record Column(
    String title, String tip, int digits, Function<Line, String> text, Comparator<Line> order) {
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

  private static final Column CALLS =
      new Column(
          "Calls",
          "The calls that begin in the range",
          10,
          line -> Texts.ifRecorded(line.time().calls(), Units::count),
          largest(line -> (double) line.time().calls().orElse(0)));

  /** Those of regions or groups. */
  static List<Column> ofRegions(String title, Metric metric, boolean counted, boolean spread) {
    String time = metric.label().toLowerCase(Locale.ROOT) + " time";
    List<Column> columns =
        common(
            title,
            Comparator.comparing(Line::name, String.CASE_INSENSITIVE_ORDER),
            metric,
            share("Share", "Its " + time + ", as a part of the time in all regions"),
            counted);
    if (spread) {
      columns.add(
          time("Least", "The least " + time + " of any rank", line -> spread(line).least()));
      columns.add(time("Mean", "The mean " + time + " of the ranks", line -> spread(line).mean()));
      columns.add(time("Most", "The most " + time + " of any rank", line -> spread(line).most()));
      columns.add(
          new Column(
              "on rank",
              "The rank with the most " + time,
              6,
              line -> spread(line).most() > 0 ? Integer.toString(spread(line).mostRank()) : "",
              largest(line -> spread(line).mostRank())));
    }
    return columns;
  }

  /** Those of ranks or locations. */
  static List<Column> ofUsage(String title, Subject subject, Metric metric, boolean counted) {
    return common(
        title,
        Comparator.comparingInt(line -> line.time().index()),
        metric,
        subject.equals(Subject.ALL)
            ? share("In MPI", "The part of its time that it spends in MPI")
            : share("Share", "The part of its own time in all regions"),
        counted);
  }

  private static List<Column> common(
      String title, Comparator<Line> byName, Metric metric, Column share, boolean counted) {
    List<Column> columns = new ArrayList<>();
    columns.add(new Column(title, "", 0, Line::name, byName));
    columns.add(new Column("", "", 0, line -> "", largest(line -> metric.of(line.time()))));
    columns.addAll(List.of(share, EXCLUSIVE, INCLUSIVE));
    if (counted) {
      columns.add(CALLS);
    }
    return columns;
  }

  private static Balance.Spread spread(Line line) {
    return Objects.requireNonNull(line.spread());
  }

  private static Column share(String title, String tip) {
    return new Column(title, tip, 6, line -> Units.percent(line.share()), largest(Line::share));
  }

  private static Column time(String title, String tip, ToDoubleFunction<Line> seconds) {
    return new Column(
        title, tip, 8, line -> Units.seconds(seconds.applyAsDouble(line)), largest(seconds));
  }

  private static Comparator<Line> largest(ToDoubleFunction<Line> value) {
    return Comparator.comparingDouble(value).reversed();
  }
}
