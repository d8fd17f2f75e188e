package io.rankline.cli;

import io.rankline.analysis.Trace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.cli.Options;

/** Writes one page about a trace, to send to someone who has neither the trace nor Rankline. */
final class ReportCommand implements Command {
  @Override
  public String name() {
    return "report";
  }

  @Override
  public String operands() {
    return "TRACE -o FILE";
  }

  @Override
  public String summary() {
    return "Write the findings, timeline, profile and messages as one HTML page";
  }

  @Override
  public String details() {
    return """
    The page is one file of under 5 MB, whatever the trace. It has no scripts, loads
    nothing from the network, and is laid out for both screen and paper.

    Examples:
      rankline report examples/heat -o heat.html
      rankline report run/traces.otf2 -o solver.html --from 10 --to 20 --ranks 0-63
      rankline report run -o run.html --title 'Ocean model, 512 ranks'
    """;
  }

  @Override
  public Options options() {
    return Scope.addTo(
        new Options()
            .addOption(Arguments.output("the page: a name that ends in .html"))
            .addOption(Arguments.valued("title", "TEXT", "the heading (the trace's name)"))
            .addOption(Scope.rawOption()));
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException, UsageException {
    Path path = arguments.trace();
    String name =
        arguments
            .value("output")
            .orElseThrow(() -> new UsageException("name the page with -o FILE"));
    if (!name.matches("(?is).*\\.html?")) {
      throw new UsageException("'" + name + "' must end in .html");
    }
    OutputFile output = new OutputFile(Path.of(name));
    Scope scope = new Scope(arguments);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Trace trace = console.open(path)) {
      output.checkSpares(trace);
      Scope.View view = scope.applyAndRepair(trace, console);
      new ReportPage(view, arguments.value("title"), scopeOptions(arguments)).write(bytes);
    } catch (XMLStreamException fault) {
      throw new IOException(fault);
    }
    output.save(bytes);
  }

  /** The reader must know what the page leaves out or shifts. */
  private static String scopeOptions(Arguments arguments) {
    return arguments.inOrder().stream()
        .filter(option -> !List.of("output", "title").contains(option.getLongOpt()))
        .map(
            option -> "--" + option.getLongOpt() + (option.hasArg() ? " " + option.getValue() : ""))
        .collect(Collectors.joining(" "));
  }
}
