package io.rankline.cli;

import io.rankline.analysis.Comparison;
import io.rankline.model.TraceException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The check behind --fail-above. What the traces cannot tell never passes it.
 *
 * @param text as the user typed it
 * @param most the growth that is allowed, 0.05 for 5%
 * @param paths of the two traces
 */
record SlowdownLimit(String text, double most, List<Path> paths) {
  /** The sign is needed: 0.05 could mean either. */
  private static final Pattern PERCENT = Pattern.compile("\\+?(\\d+\\.?\\d*|\\.\\d+) ?%");

  /** So that 100 ms against 105 ms is not above 5%. */
  private static final double ROUNDING = 1e-12;

  static Optional<SlowdownLimit> of(Arguments arguments, List<Path> paths) throws UsageException {
    Optional<String> text = arguments.value("fail-above").map(String::strip);
    if (text.isEmpty()) {
      return Optional.empty();
    }
    Matcher percent = PERCENT.matcher(text.get());
    if (!percent.matches()) {
      throw new UsageException(
          "--fail-above needs a percentage, such as 5%, not '" + text.get() + "'");
    }
    if (arguments.has("to")) {
      throw new UsageException("--fail-above cannot see a slowdown in runs that --to cuts short");
    }
    return Optional.of(
        new SlowdownLimit(text.get(), Double.parseDouble(percent.group(1)) / 100, paths));
  }

  /**
   * Throws a {@link SlowdownException} if B is too slow.
   *
   * @param regions those to check; if none, the runtime
   */
  void check(Comparison comparison, List<Comparison.Row> regions) throws TraceException {
    checkIsKnown(comparison.before(), paths.get(0));
    if (regions.isEmpty()) {
      check("the runtime", comparison.before().seconds(), comparison.after().seconds());
    }
    for (Comparison.Row row : regions) {
      if (row.before().isPresent() && row.after().isPresent()) {
        check(
            "the time in " + row.name(),
            row.before().get().inclusiveSeconds(),
            row.after().get().inclusiveSeconds());
      }
    }
    // Only now, since a run that is too slow before its trace breaks off is too slow.
    checkIsKnown(comparison.after(), paths.get(1));
    for (Comparison.Row row : regions) {
      if (row.before().isEmpty() || row.after().isEmpty()) {
        throw cannotTell(paths.get(row.before().isEmpty() ? 0 : 1), "has no " + row.name());
      }
    }
  }

  private void check(String subject, double before, double after) {
    if (Comparison.growth(before, after).orElse(Double.POSITIVE_INFINITY) > most + ROUNDING) {
      throw new SlowdownException(
          "slower by more than "
              + text
              + ": "
              + subject
              + " "
              + ComparisonTables.course(before, after));
    }
  }

  private static void checkIsKnown(Comparison.Run run, Path path) throws TraceException {
    if (!run.whole()) {
      throw cannotTell(path, "has files that are missing or cut off");
    }
    if (run.ranks() == 0) {
      throw cannotTell(path, "records no calls");
    }
  }

  private static TraceException cannotTell(Path path, String cause) {
    return new TraceException(path, cause + ", so --fail-above cannot tell if B is slower");
  }
}
