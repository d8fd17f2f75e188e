package io.rankline.cli;

import io.rankline.analysis.Balance;
import io.rankline.analysis.Call;
import io.rankline.analysis.Durations;
import io.rankline.analysis.Subject;
import io.rankline.analysis.Trace;
import io.rankline.analysis.Usage;
import io.rankline.cli.Column.Type;
import io.rankline.model.Definitions;
import io.rankline.model.Location;
import java.util.List;
import java.util.Optional;
import org.apache.commons.cli.Option;

/** Lists the time by region, group, rank or location, or the calls of a region by duration. */
final class ProfileCommand extends QueryCommand {
  private static final List<String> BY = List.of("region", "group", "rank", "location", "duration");
  private static final int BINS = 20;

  @Override
  public String name() {
    return "profile";
  }

  @Override
  public String summary() {
    return "Show the time spent in each region, group or rank";
  }

  @Override
  public String details() {
    return """
    Times are exact, and summed over the ranks. Exclusive time leaves out what a
    region calls. Inclusive time counts recursion once. A range counts the calls
    that begin in it. Least, mean and most are the exclusive time of one rank.

    Examples:
      rankline profile run/traces.otf2 --top 10
      rankline profile run --from 2 --to 2500ms --ranks 0-63:2,100
      rankline profile run --by group --csv > groups.csv
      rankline profile run --by rank --region MPI_Allreduce --top 5
      rankline profile run --by duration --region solve
    """;
  }

  @Override
  List<Option> ownOptions() {
    return List.of(
        Arguments.valued("by", "WHAT", "region (the default), group, rank, location or duration"),
        Arguments.valued("region", "NAME", "by rank, location or duration: this region alone"),
        Arguments.valued("group", "NAME", "by rank or location: this group alone, such as MPI"),
        Arguments.valued("top", "N", "list only the N with the most time"));
  }

  @Override
  Query query(Arguments arguments, Console console) throws UsageException {
    int top = arguments.number("top", Integer.MAX_VALUE).orElse(Integer.MAX_VALUE);
    String by = arguments.choice("by", BY);
    Optional<String> region = arguments.value("region");
    Optional<String> group = arguments.value("group");
    arguments.refuseBoth("region", "group");
    if (by.equals("duration")) {
      String name =
          region.orElseThrow(() -> new UsageException("--by duration needs --region NAME"));
      return (result, view) ->
          durations(result, view, Names.one("--region", name, Names.ofRegions(view.trace())));
    }
    if (by.equals("rank") || by.equals("location")) {
      return (result, view) -> {
        Trace trace = view.trace();
        Subject subject = Subject.ALL;
        if (region.isPresent()) {
          subject = Subject.region(Names.one("--region", region.get(), Names.ofRegions(trace)));
        } else if (group.isPresent()) {
          subject = Subject.group(Names.one("--group", group.get(), trace.definitions().groups()));
        }
        List<Usage> rows =
            by.equals("rank")
                ? trace.profileByRank(view.selection(), subject)
                : trace.profileByLocation(view.selection(), subject);
        result.mainTable(ProfileTables.usage(trace, by, rows, subject, top));
      };
    }
    if (region.isPresent() || group.isPresent()) {
      throw new UsageException("--region and --group need --by rank or --by location");
    }
    return (result, view) -> {
      Balance balance = view.trace().balance(view.selection());
      result.mainTable(
          by.equals("group")
              ? ProfileTables.groups(balance, top)
              : ProfileTables.regions(view.trace(), balance, top));
    };
  }

  private static void durations(Result result, Scope.View view, int region) {
    Definitions definitions = view.trace().definitions();
    Durations durations = view.trace().durations(region, view.selection(), BINS);
    boolean counted = !definitions.unrecorded().contains(Definitions.Unrecorded.CALLS);
    result
        .fact("region", "Region", Type.TEXT, definitions.regions().get(region).name())
        .fact("calls", "Calls", Type.COUNT, counted ? durations.calls() : null);
    durations
        .longest()
        .ifPresent(longest -> {
          Call call = longest.call();
          Location location = definitions.locations().get(longest.location());
          result
              .fact(
                  "mean_s", "Mean", Type.SECONDS, durations.seconds() / (double) durations.calls())
              .fact(
                  "longest_s", "Longest", Type.SECONDS, (call.endNanos() - call.startNanos()) / 1e9)
              .fact("longest_start_s", "  begins at", Type.INSTANT, call.startNanos() / 1e9)
              .fact("longest_rank", "", Type.COUNT, location.rank())
              .fact("longest_location", "  on", Type.TEXT, location.label());
        });
    Table table =
        new Table(
            "bins",
            new Column("from_s", "From", Type.SECONDS),
            new Column("to_s", "Below", Type.SECONDS),
            new Column("count", counted ? "Calls" : "Runs of samples", Type.COUNT));
    durations.bins().forEach(bin -> table.add(bin.from() / 1e9, bin.to() / 1e9, bin.count()));
    result.mainTable(table);
  }
}
