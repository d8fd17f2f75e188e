package io.rankline.analysis;

import io.rankline.analysis.Comparison.Row;
import io.rankline.analysis.Comparison.Run;
import io.rankline.analysis.Comparison.Time;
import io.rankline.model.Definitions;
import io.rankline.model.RegionKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Measures one run for a {@link Comparison}, and puts two such measurements together. */
record ComparisonQuery(Selection selection) implements Errand<ComparisonQuery.Side> {
  record Entry(Time time, RegionKind kind) {}

  record Side(Run run, List<Entry> regions) {}

  @Override
  public Side runOn(Trace trace) {
    Definitions definitions = trace.definitions();
    Balance balance = trace.balance(selection);
    Diagnosis diagnosis = trace.diagnose(selection);
    List<Entry> regions = new ArrayList<>();
    for (Balance.Row row : balance.regions()) {
      Profile.Row total = row.total();
      OptionalDouble calls =
          total.calls().stream().mapToDouble(all -> (double) all / balance.ranks()).findFirst();
      regions.add(
          new Entry(
              new Time(
                  total.index(),
                  total.name(),
                  calls,
                  row.exclusive().mean(),
                  row.inclusive().mean()),
              definitions.regions().get(total.index()).kind()));
    }
    Selection recorded = diagnosis.selection();
    double span = Math.max(0, recorded.toNanos() - 1 - recorded.fromNanos()) / 1e9;
    return new Side(
        new Run(
            definitions.format(),
            balance.ranks(),
            diagnosis.efficiency().map(Efficiency::seconds).orElse(span),
            trace.info().isWhole(),
            definitions.unrecorded().contains(Definitions.Unrecorded.CALLS),
            diagnosis.efficiency()),
        List.copyOf(regions));
  }

  static Comparison compare(Side before, Side after) {
    int[] partners = Namesakes.match(names(before), names(after));
    boolean[] matched = new boolean[after.regions.size()];
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < partners.length; i++) {
      Entry entry = before.regions.get(i);
      Optional<Time> partner = Optional.empty();
      if (partners[i] != Namesakes.NONE) {
        matched[partners[i]] = true;
        partner = Optional.of(after.regions.get(partners[i]).time);
      }
      rows.add(new Row(entry.time.name(), entry.kind, Optional.of(entry.time), partner));
    }
    for (int i = 0; i < matched.length; i++) {
      Entry entry = after.regions.get(i);
      if (!matched[i]) {
        rows.add(new Row(entry.time.name(), entry.kind, Optional.empty(), Optional.of(entry.time)));
      }
    }
    rows.sort(Comparator.comparingDouble(ComparisonQuery::weight).reversed());
    return new Comparison(before.run, after.run, List.copyOf(rows), caveats(before.run, after.run));
  }

  private static List<Namesakes.Name> names(Side side) {
    return side.regions.stream()
        .map(entry -> new Namesakes.Name(entry.time.name(), entry.kind == RegionKind.MPI))
        .toList();
  }

  private static double weight(Row row) {
    return Math.abs(
        row.after().map(Time::exclusiveSeconds).orElse(0.0)
            - row.before().map(Time::exclusiveSeconds).orElse(0.0));
  }

  private static List<String> caveats(Run before, Run after) {
    List<String> caveats = new ArrayList<>();
    if (before.ranks() != after.ranks()) {
      caveats.add(
          "The runs differ in their number of ranks: times per rank should fall if more ranks"
              + " share the same problem, and stay level if the problem grows with them.");
    }
    if (before.sampled() != after.sampled()) {
      caveats.add(
          (before.sampled() ? "A" : "B")
              + " is sampled: its times are estimates, and it also sees into libraries, which"
              + " takes exclusive time from the calls to them.");
    } else if (!before.format().equals(after.format())) {
      caveats.add("The formats differ, and one tracer may leave out regions that the other has.");
    }
    if (!before.whole() || !after.whole()) {
      caveats.add(
          "Files of "
              + (before.whole() ? "B" : after.whole() ? "A" : "both runs")
              + " are missing or cut off, so the true times may be longer.");
    }
    return List.copyOf(caveats);
  }
}
