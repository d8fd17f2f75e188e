package io.rankline.cli;

import java.io.IOException;
import java.io.Writer;
import org.apache.commons.cli.Options;

/** How results are printed. Each has a class of its own, so that only one library is loaded. */
enum OutputFormat {
  TEXT,
  JSON,
  CSV;

  static Options addTo(Options options) {
    return options
        .addOption(Arguments.flag("json", "print JSON"))
        .addOption(Arguments.flag("csv", "print CSV"));
  }

  static OutputFormat of(Arguments arguments) throws UsageException {
    arguments.refuseBoth("json", "csv");
    return arguments.has("json") ? JSON : arguments.has("csv") ? CSV : TEXT;
  }

  void print(Result result, Writer out) throws IOException {
    switch (this) {
      case TEXT -> TextOutput.print(result, out);
      case JSON -> JsonOutput.print(result, out);
      case CSV -> CsvOutput.print(result.main(), out);
    }
  }
}
