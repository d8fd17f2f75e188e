package io.rankline.cli;

import io.rankline.analysis.Trace;
import io.rankline.render.PictureFormat;
import io.rankline.render.TimelinePicture;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalInt;
import org.apache.commons.cli.Options;

/** Writes the timeline as a picture. */
final class RenderCommand implements Command {
  private static final int DEFAULT_WIDTH = 1600;

  @Override
  public String name() {
    return "render";
  }

  @Override
  public String operands() {
    return "TRACE -o FILE";
  }

  @Override
  public String summary() {
    return "Draw the timeline as a PNG or SVG picture";
  }

  @Override
  public String details() {
    return """
    It needs no display and no fonts. Where a pixel holds many calls, the colours
    divide it by their time. With very many ranks, neighbours share a line, and
    ranks that behave unlike the rest get a row of their own.

    Examples:
      rankline render run/traces.otf2 -o timeline.png
      rankline render run -o step.svg --from 2 --to 2.01 --ranks 0-15
      rankline render run -o phases.png --depth 2
      rankline render run -o aligned.png --offset 0=-25ms --width 2400
    """;
  }

  @Override
  public Options options() {
    return Scope.addTo(
        new Options()
            .addOption(Arguments.output("the picture: a name that ends in .png or .svg"))
            .addOption(Scope.rawOption())
            .addOption(Arguments.valued("width", "N", "in pixels (" + DEFAULT_WIDTH + ")"))
            .addOption(Arguments.valued("height", "N", "in pixels (to suit the rows)"))
            .addOption(
                Arguments.valued(
                    "depth", "N", "show calls down to this depth; 1 is the outermost")));
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException, UsageException {
    Path path = arguments.trace();
    String name =
        arguments
            .value("output")
            .orElseThrow(() -> new UsageException("name the picture with -o FILE"));
    PictureFormat format =
        PictureFormat.ofFile(name)
            .orElseThrow(() -> new UsageException("'" + name + "' must end in .png or .svg"));
    int width = arguments.number("width", TimelinePicture.LARGEST).orElse(DEFAULT_WIDTH);
    OptionalInt height = arguments.number("height", TimelinePicture.LARGEST);
    int depth = arguments.number("depth", Integer.MAX_VALUE).orElse(Trace.INNERMOST);
    Scope scope = new Scope(arguments);
    OutputFile output = new OutputFile(Path.of(name));

    // The picture is finished before the file is touched, so that a fault spares an older one.
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Trace trace = console.open(path)) {
      output.checkSpares(trace);
      Scope.View view = scope.applyOrRepair(trace, console);
      TimelinePicture picture = new TimelinePicture(view.trace(), view.selection(), depth);
      view.repair().ifPresent(_ -> picture.remark("clocks repaired"));
      picture.write(bytes, format, width, height.orElse(picture.naturalHeight()));
    }
    output.save(bytes);
  }
}
