package io.rankline.cli;

import io.rankline.analysis.Trace;
import io.rankline.cli.Column.Type;
import io.rankline.render.Units;
import java.io.IOException;
import java.util.List;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;

/** A command that prints tables about a part of a trace. */
abstract class QueryCommand implements Command {
  /** Lists longer than this would not fit the default heap of a small machine. */
  static final int MOST_ROWS = 1_000_000;

  /** The work that is left once the options are known to be right. */
  interface Query {
    void addTo(Result result, Scope.View view) throws UsageException;
  }

  /** The options beside those of scope and output. */
  abstract List<Option> ownOptions();

  /** Reads its own options, before the trace is opened. */
  abstract Query query(Arguments arguments, Console console) throws UsageException;

  /** What the command looks at. It is by the clocks as recorded, unless it compares ranks. */
  Scope.View view(Scope scope, Trace recorded, Console console) throws UsageException {
    return scope.apply(recorded, console);
  }

  @Override
  public final Options options() {
    Options options = new Options();
    ownOptions().forEach(options::addOption);
    return Scope.addTo(OutputFormat.addTo(options));
  }

  @Override
  public final void run(Arguments arguments, Console console) throws IOException, UsageException {
    OutputFormat format = OutputFormat.of(arguments);
    Scope scope = new Scope(arguments);
    Query query = query(arguments, console);
    try (Trace trace = console.open(arguments.trace())) {
      Scope.View view = view(scope, trace, console);
      Result result =
          new Result()
              .fact("from_s", "", Type.SECONDS, view.selection().fromNanos() / 1e9)
              .fact("to_s", "", Type.SECONDS, view.selection().toNanos() / 1e9);
      query.addTo(result, view);
      format.print(result, console.out());
    }
  }

  /**
   * The first rows of a list that was asked for with one row to spare. It tells if there are more.
   */
  static <T> List<T> limited(List<T> rows, int limit, Result result, Console console) {
    result.fact("complete", "", Type.TEXT, rows.size() <= limit);
    if (rows.size() > limit) {
      console.note("these are the first " + Units.count(limit) + "; --limit or --from shows more");
    }
    return rows.subList(0, Math.min(limit, rows.size()));
  }
}
