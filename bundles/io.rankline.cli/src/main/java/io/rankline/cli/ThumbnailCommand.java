package io.rankline.cli;

import io.rankline.analysis.Selection;
import io.rankline.analysis.ThumbnailIds;
import io.rankline.analysis.Trace;
import io.rankline.analysis.settings.Replacement;
import io.rankline.analysis.thumbnail.ThumbnailFile;
import io.rankline.analysis.thumbnail.ThumbnailReader;
import io.rankline.analysis.thumbnail.ThumbnailRow;
import io.rankline.cli.Column.Type;
import io.rankline.model.Region;
import io.rankline.model.TraceException;
import io.rankline.render.Palette;
import io.rankline.render.ThumbnailPicture;
import io.rankline.render.TimelinePicture;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;

/** Writes a trace's thumbnail, or shows one that exists. */
final class ThumbnailCommand implements Command {
  private static final int DEFAULT_WIDTH = 1024;
  private static final int SAMPLES_AT_A_TIME = 1 << 20;
  private static final String THUMB = ".thumb";
  private static final String PNG = ".png";

  @Override
  public String name() {
    return "thumbnail";
  }

  @Override
  public String operands() {
    return "TRACE -o FILE | FILE.thumb [-o FILE.png]";
  }

  @Override
  public String summary() {
    return "Write a small overview as PNG or as OTF's .thumb, or show a .thumb";
  }

  @Override
  public String details() {
    return """
    A .thumb file holds the innermost function of each process at evenly spaced instants. A PNG
    of a trace accounts for all the time between them too.

    Examples:
      rankline thumbnail run/trace.otf -o run/trace.thumb --width 4096
      rankline thumbnail run/traces.otf2 -o small.png --width 320 --height 80
      rankline thumbnail run/trace.thumb -o old.png
      rankline thumbnail run/trace.thumb --json
    """;
  }

  @Override
  public Options options() {
    return Scope.addTo(
        OutputFormat.addTo(
            new Options()
                .addOption(Arguments.output("a name that ends in .thumb or .png"))
                .addOption(
                    Arguments.valued("width", "N", "in samples or pixels (" + DEFAULT_WIDTH + ")"))
                .addOption(Arguments.valued("height", "N", "of a PNG (to suit the rows)"))));
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException, UsageException {
    Path path = arguments.trace();
    OptionalInt width = arguments.number("width", TimelinePicture.LARGEST);
    OptionalInt height = arguments.number("height", TimelinePicture.LARGEST);
    OutputFormat format = OutputFormat.of(arguments);
    Optional<Path> output = arguments.value("output").map(Path::of);
    if (endsIn(path, THUMB) && !Files.isDirectory(path)) {
      for (Option option : Scope.addTo(new Options()).getOptions()) {
        refuse(
            arguments,
            option.getLongOpt(),
            "needs a trace: a .thumb has no times, ranks or stacks");
      }
      if (output.isEmpty()) {
        format.print(summarise(path, regionsBeside(path, console)), console.out());
      } else if (endsIn(output.get(), PNG)) {
        write(draw(path, regionsBeside(path, console), width, height), output.get());
      } else {
        throw new UsageException("'" + output.get() + "' must end in .png");
      }
      return;
    }
    Path target = output.orElseThrow(() -> new UsageException("name the thumbnail with -o FILE"));
    if (endsIn(target, THUMB)) {
      refuse(arguments, "height", "is for a PNG: a .thumb has a row for each process");
      refuse(arguments, "hide-region", "is for a PNG: a .thumb holds the calls as recorded");
    } else if (!endsIn(target, PNG)) {
      throw new UsageException("'" + target + "' must end in .thumb or .png");
    }
    Scope scope = new Scope(arguments);
    try (Trace trace = console.open(path)) {
      if (Files.exists(target) && Files.isSameFile(target, trace.info().file())) {
        throw new TraceException(target, "is the trace itself");
      }
      Scope.View view = scope.apply(trace, console);
      int columns = width.orElse(DEFAULT_WIDTH);
      if (endsIn(target, PNG)) {
        write(ThumbnailPicture.of(view.trace(), view.selection(), columns, height), target);
      } else {
        writeRows(view.trace(), view.selection(), columns, target);
        format.print(
            summarise(target, new ThumbnailIds(trace.definitions()).regions()), console.out());
      }
    }
  }

  private static boolean endsIn(Path path, String ending) {
    return path.toString().toLowerCase(Locale.ROOT).endsWith(ending);
  }

  private static void refuse(Arguments arguments, String option, String why) throws UsageException {
    if (arguments.has(option)) {
      throw new UsageException("--" + option + " " + why);
    }
  }

  private static Map<Long, Region> regionsBeside(Path thumbnail, Console console) {
    try {
      return ThumbnailIds.beside(thumbnail).map(ThumbnailIds::regions).orElse(Map.of());
    } catch (TraceException unreadable) {
      console.note("warning: the functions have no names: " + unreadable.getMessage());
      return Map.of();
    }
  }

  private static void writeRows(Trace trace, Selection selection, int width, Path target)
      throws IOException {
    List<Integer> locations =
        selection.locations().stream()
            .filter(new ThumbnailIds(trace.definitions())::hasRow)
            .toList();
    int batch = SAMPLES_AT_A_TIME / width;
    Replacement.replace(
        target,
        draft -> {
          ThumbnailFile file = ThumbnailFile.create(draft, width, locations.size());
          for (int first = 0; first < locations.size(); first += batch) {
            List<Integer> some =
                locations.subList(first, Math.min(locations.size(), first + batch));
            file.append(trace.thumbnailRows(selection.on(some), width));
          }
        });
  }

  private static ThumbnailPicture draw(
      Path file, Map<Long, Region> regions, OptionalInt width, OptionalInt height)
      throws IOException {
    return ThumbnailPicture.of(
        file,
        id -> regions.containsKey(id) ? Palette.of(regions.get(id)) : Palette.ofUnnamed(id),
        width,
        height);
  }

  private static void write(ThumbnailPicture picture, Path target) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    picture.write(bytes);
    new OutputFile(target).save(bytes);
  }

  private static Result summarise(Path file, Map<Long, Region> regions) throws IOException {
    try (ThumbnailReader reader = ThumbnailReader.open(file)) {
      Long2LongOpenHashMap samples = new Long2LongOpenHashMap();
      for (var row = reader.next(); row.isPresent(); row = reader.next()) {
        for (int sample = 0; sample < reader.width(); sample++) {
          samples.addTo(row.get().function(sample), 1);
        }
      }
      Table functions =
          new Table(
              "functions",
              new Column("id", "Id", Type.NUMBER),
              new Column("name", "Function", Type.TEXT),
              new Column("samples", "Samples", Type.COUNT),
              new Column("share", "Share", Type.SHARE));
      double all = (double) reader.width() * reader.rowCount();
      samples.long2LongEntrySet().stream()
          .sorted(
              Comparator.comparingLong((Long2LongMap.Entry entry) -> -entry.getLongValue())
                  .thenComparingLong(Long2LongMap.Entry::getLongKey))
          .forEach(entry -> {
            long id = entry.getLongKey();
            Region region = regions.get(id);
            String name = region == null ? null : region.name();
            long count = entry.getLongValue();
            functions.add(id, id == ThumbnailRow.NO_FUNCTION ? "(none)" : name, count, count / all);
          });
      return new Result()
          .fact("file", "Thumbnail", Type.TEXT, file)
          .fact("width", "Width", Type.COUNT, reader.width())
          .fact("rows", "Rows", Type.COUNT, reader.rowCount())
          .mainTable(functions);
    }
  }
}
