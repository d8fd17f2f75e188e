package io.rankline.cli;

import io.rankline.model.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Ranks as a user names them: "all", or a list such as "0-63:2,100". */
final class RankSet {
  private static final Pattern ITEM =
      Pattern.compile("(\\d{1,9})(?:\\s*-\\s*(\\d{1,9})(?::([1-9]\\d{0,8}))?)?");

  private record Range(int first, int last, int stride) {
    boolean holds(int rank) {
      return rank >= first && rank <= last && (rank - first) % stride == 0;
    }
  }

  private final String option;
  private final String text;
  private final List<Range> ranges = new ArrayList<>();

  RankSet(String option, String text) throws UsageException {
    this.option = option;
    this.text = text;
    for (String item : text.split(",", -1)) {
      ranges.add(parse(item.strip()));
    }
  }

  /** The indices of the ranks' locations, threads and GPU streams included. */
  List<Integer> locations(List<Location> all) throws UsageException {
    List<Integer> found = new ArrayList<>();
    int highest = 0;
    for (int i = 0; i < all.size(); i++) {
      int rank = all.get(i).rank();
      highest = Math.max(highest, rank);
      if (ranges.stream().anyMatch(range -> range.holds(rank))) {
        found.add(i);
      }
    }
    if (found.isEmpty()) {
      throw new UsageException(
          option + ": the trace has no rank " + text + "; its highest is " + highest);
    }
    return found;
  }

  private Range parse(String item) throws UsageException {
    if (item.equalsIgnoreCase("all")) {
      return new Range(0, Integer.MAX_VALUE, 1);
    }
    Matcher match = ITEM.matcher(item);
    if (match.matches()) {
      int first = Integer.parseInt(match.group(1));
      int last = match.group(2) == null ? first : Integer.parseInt(match.group(2));
      if (last >= first) {
        return new Range(
            first, last, match.group(3) == null ? 1 : Integer.parseInt(match.group(3)));
      }
    }
    throw new UsageException(option + " needs ranks such as 3 or 0-63:2,100, not '" + text + "'");
  }
}
