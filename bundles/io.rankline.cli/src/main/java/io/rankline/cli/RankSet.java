package io.rankline.cli;

import io.rankline.analysis.Selection;
import io.rankline.analysis.settings.RankFilter;
import io.rankline.model.Location;
import java.util.List;
import java.util.stream.Collectors;

/** A rank filter that an option gives. */
record RankSet(String option, RankFilter filter) {
  /** Adds the text of an option as a rule. */
  RankSet with(boolean shows, RankFilter.Syntax syntax, String text) throws UsageException {
    try {
      return new RankSet(
          option, shows ? filter.showing(syntax, text) : filter.hiding(syntax, text));
    } catch (IllegalArgumentException wrong) {
      throw new UsageException(option + " " + wrong.getMessage());
    }
  }

  /** Ranks as a user lists them: "all", or such as "0-63:2,100". */
  static RankSet listed(String option, String text) throws UsageException {
    return new RankSet(option, RankFilter.ALL).with(true, RankFilter.Syntax.RANKS, text);
  }

  /** The part of a selection that passes, which must not be empty. */
  Selection apply(Selection selection, List<Location> all) throws UsageException {
    Selection passed = filter.apply(selection, all);
    if (!passed.locations().isEmpty()) {
      return passed;
    }
    String texts =
        filter.rules().stream().map(RankFilter.Rule::text).collect(Collectors.joining(" or "));
    if (filter.rules().get(0).syntax() != RankFilter.Syntax.RANKS
        || selection.locations().size() < all.size()) {
      throw new UsageException(option + " " + texts + " leaves no timeline");
    }
    int highest = all.stream().mapToInt(Location::rank).max().orElse(0);
    throw new UsageException(
        option + ": the trace has no rank " + texts + "; its highest is " + highest);
  }
}
