package io.rankline.cli;

import io.rankline.analysis.Cache;
import io.rankline.analysis.Traces;
import io.rankline.cli.Column.Type;
import io.rankline.render.Units;
import java.io.IOException;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.cli.Options;

/** Shows and clears the indices that are kept. */
final class CacheCommand implements Command {
  @Override
  public String name() {
    return "cache";
  }

  @Override
  public String operands() {
    return "[TRACE...]";
  }

  @Override
  public String summary() {
    return "Show or clear the indexes that are kept";
  }

  @Override
  public String details() {
    return """
    Clearing loses nothing: an index is built again when it is needed, and legends and
    sessions are not kept here. Of an index that is kept with --into, only the link goes.

    Examples:
      rankline cache --json
      rankline cache --clear
      rankline cache --clear run/traces.otf2
    """;
  }

  @Override
  public Options options() {
    return OutputFormat.addTo(
        new Options().addOption(Arguments.flag("clear", "remove all, or those of the TRACEs")));
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException, UsageException {
    OutputFormat format = OutputFormat.of(arguments);
    Set<String> named = new HashSet<>();
    for (Path trace : arguments.traces()) {
      named.add(Traces.mainFile(trace).toRealPath().toString());
    }
    if (!named.isEmpty() && !arguments.has("clear")) {
      throw new UsageException("a trace is named only with --clear");
    }
    Cache cache = new Cache(console.cache());
    if (arguments.has("clear")) {
      int left =
          cache.remove(entry -> named.isEmpty() || named.contains(entry.trace().orElse(""))).size();
      if (left > 0) {
        console.note("warning: left alone, as being built or read-only: " + Units.count(left));
      }
    }
    format.print(describe(cache), console.out());
  }

  private static Result describe(Cache cache) throws IOException {
    List<Cache.Entry> entries = cache.entries();
    Table table =
        new Table(
            "indexes",
            new Column("bytes", "Size", Type.BYTES),
            new Column("last_used", "Last used", Type.TEXT),
            new Column("trace", "Trace", Type.TEXT));
    for (Cache.Entry entry : entries) {
      String used = entry.lastUsed().truncatedTo(ChronoUnit.SECONDS).toString();
      table.add(entry.bytes(), used, entry.trace().orElse(null));
    }
    return new Result()
        .fact("folder", "Folder", Type.TEXT, cache.folder())
        .fact("bytes", "In use", Type.BYTES, entries.stream().mapToLong(Cache.Entry::bytes).sum())
        .fact("bound_bytes", "Bound", Type.BYTES, cache.boundBytes())
        .mainTable(table);
  }
}
