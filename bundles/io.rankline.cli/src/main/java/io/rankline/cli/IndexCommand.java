package io.rankline.cli;

import io.rankline.analysis.Trace;
import io.rankline.analysis.TraceInfo;
import io.rankline.cli.Column.Type;
import java.io.IOException;
import org.apache.commons.cli.Options;

/** Builds a trace's index ahead of its use. */
final class IndexCommand implements Command {
  @Override
  public String name() {
    return "index";
  }

  @Override
  public String summary() {
    return "Build a trace's index, unless it is there";
  }

  @Override
  public String details() {
    return """
        Every command does this when it first meets a trace. Call it at the end of a
        batch job, and the trace opens at once afterwards.

        Examples:
          rankline index run/traces.otf2
          RANKLINE_CACHE=$SCRATCH/rankline rankline index run
        """;
  }

  @Override
  public Options options() {
    return OutputFormat.addTo(new Options());
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException, UsageException {
    OutputFormat format = OutputFormat.of(arguments);
    try (Trace trace = console.open(arguments.trace())) {
      TraceInfo info = trace.info();
      Result result =
          new Result()
              .fact("file", "Trace", Type.TEXT, info.file())
              .fact("events", "Events", Type.COUNT, info.events())
              .fact("index_bytes", "Index", Type.BYTES, info.indexBytes());
      format.print(result, console.out());
    }
  }
}
