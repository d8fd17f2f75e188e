package io.rankline.tests.fuzz;

import static org.junit.Assert.assertEquals;

import io.rankline.analysis.Cache;
import io.rankline.analysis.Clock;
import io.rankline.analysis.Conversion;
import io.rankline.analysis.MessageScope;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.analysis.Traces;
import io.rankline.analysis.settings.LegendEditor;
import io.rankline.analysis.settings.LegendKey;
import io.rankline.analysis.settings.RankFilter;
import io.rankline.analysis.settings.RemoteHosts;
import io.rankline.analysis.settings.Session;
import io.rankline.analysis.thumbnail.ThumbnailReader;
import io.rankline.formats.Formats;
import io.rankline.formats.input.PlainOutput;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import io.rankline.model.TraceReader;
import io.rankline.remote.Frames;
import io.rankline.tests.readers.Facts;
import io.rankline.tests.writers.Run;
import io.rankline.tests.writers.TraceWriter;
import io.rankline.tests.writers.TraceWriters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Every file of a small trace in each form of each format, and all other files that are parsed. */
final class Targets {
  private static final Run RUN = new Run(7, 2, 2);
  private static final int LARGEST_FILE = 1 << 14;

  private final Path folder;
  private final List<Target> all = new ArrayList<>();

  private final byte[] buffer = new byte[1 << 20];
  private final int usedOneIn;

  private Targets(Path folder, int usedOneIn) {
    this.folder = folder;
    this.usedOneIn = usedOneIn;
  }

  /**
   * Writes their files into a folder. The order is always the same.
   *
   * @param usedOneIn one in so many traces is also indexed, queried, diagnosed and converted
   */
  static List<Target> in(Path folder, int usedOneIn) throws IOException {
    Targets targets = new Targets(folder, usedOneIn);
    for (TraceWriter writer : TraceWriters.all()) {
      targets.addTrace(writer);
    }
    targets.addSettings();
    targets.addOthers();
    targets.addIndex();
    return targets.all;
  }

  private void addTrace(TraceWriter writer) throws IOException {
    Path own = Files.createTempDirectory(folder, "trace");
    Path main = writer.write(RUN, own);
    try (Stream<Path> files = Files.walk(own)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        if (Files.size(file) <= LARGEST_FILE) {
          all.add(
              Target.of(writer.name() + " " + own.relativize(file), file, () -> read(main, file)));
        }
      }
    }
  }

  /** Decoding is ten times as quick as all that follows, which only some contents go through. */
  private void read(Path main, Path changed) throws IOException {
    if (Arrays.hashCode(Files.readAllBytes(changed)) % usedOneIn == 0) {
      use(main);
      return;
    }
    Formats.Found found = Formats.find(main);
    Problems problems = new Problems();
    for (TraceReader.Part part :
        found.format().open(found.file(), problems, Progress.NONE).parts()) {
      part.read(new PlainOutput(problems, buffer));
    }
  }

  private void use(Path main) throws IOException {
    Cache cache = new Cache(folder.resolve("cache"));
    try (Trace trace = Traces.open(main, cache.folder(), Progress.NONE)) {
      Selection whole = trace.everything();
      Facts.assertConsistent(trace);
      trace.callTree(whole, 50);
      trace.messageMatrix(MessageScope.touching(whole), 8);
      for (int counter = 0;
          counter < Math.min(3, trace.definitions().counters().size());
          counter++) {
        trace.counterGrid(counter, whole, 20, 4);
      }
      Trace repaired = trace.repaired();
      repaired.diagnose(repaired.everything());
      List<String> formats = Conversion.formats();
      String format = formats.get((int) (trace.info().events() % formats.size()));
      if (whole.locations().size() < 100) {
        trace.convert(
            Conversion.to(folder.resolve("out/t." + format)).replacing(true), Progress.NONE);
      }
    } finally {
      cache.remove(_ -> true);
    }
  }

  /** Whatever a file of the index holds, the answers are those of the trace. */
  private void addIndex() throws IOException {
    Path main = TraceWriters.usual().get(0).write(RUN, Files.createTempDirectory(folder, "trace"));
    Path cache = folder.resolve("indexed");
    List<Object> expected = answers(main, cache);
    try (Stream<Path> files = Files.walk(cache)) {
      for (Path file :
          files
              .filter(path -> path.toFile().isFile() && !path.endsWith("lock"))
              .sorted()
              .toList()) {
        all.add(
            Target.of(
                "index " + file.getFileName(),
                file,
                () -> assertEquals(expected, answers(main, cache))));
      }
    }
  }

  private static List<Object> answers(Path main, Path cache) {
    try (Trace trace = Traces.open(main, cache, Progress.NONE)) {
      Selection whole = trace.everything();
      return List.of(Facts.events(trace), trace.profile(whole), trace.repaired().diagnose(whole));
    } catch (TraceException refused) {
      throw new AssertionError("a damaged index is to be rebuilt", refused);
    }
  }

  private void addSettings() throws IOException {
    Path trace = folder.resolve("t.otf");
    LegendEditor legend = new LegendEditor(trace, folder);
    LegendKey key = new LegendKey(LegendKey.Kind.REGION, "solve");
    legend.change(
        edits -> edits.rename(key, "Solver").recolor(List.of(key), 255).hide(List.of(key), true));
    all.add(Target.of("legend", legend.file(), () -> new LegendEditor(trace, folder).edits()));

    Path session = folder.resolve("s" + Session.ENDING);
    Session.Range range = new Session.Range(1, 9);
    Session.OpenTrace open =
        new Session.OpenTrace(
            trace,
            range,
            Optional.of(range),
            RankFilter.typed("0-6:2"),
            Map.of(3L, Clock.RECORDED.offset(5).skew(2, 1.5)),
            legend.edits(),
            Map.of("depth", "2"));
    new Session("s", List.of(open), 0).write(session);
    all.add(Target.of("session", session, () -> Session.read(session)));

    RemoteHosts hosts = new RemoteHosts(folder);
    hosts.setProgram("far", "bin/rankline");
    all.add(Target.of("hosts", folder.resolve("hosts.json"), () -> hosts.program("far")));
  }

  private void addOthers() throws IOException {
    Path thumb =
        Files.writeString(folder.resolve("t.thumb"), "0:4,2\n1a:1,ff,1,1,\n2:0,0,ffffffff,0,\n");
    all.add(
        Target.of(
            "thumbnail",
            thumb,
            () -> {
              try (ThumbnailReader reader = ThumbnailReader.open(thumb)) {
                reader.readAll();
              }
            }));

    Path main = TraceWriters.usual().get(0).write(RUN, Files.createTempDirectory(folder, "trace"));
    try (Trace trace = Traces.open(main, folder.resolve("kept"), Progress.NONE)) {
      for (Frames.Sample sample : Frames.samples(trace)) {
        Path file = Files.writeString(Files.createTempFile(folder, "message", ""), sample.text());
        all.add(
            Target.of(
                "protocol " + sample.type().getSimpleName(),
                file,
                () -> Frames.read(file, sample.type())));
      }
    }
  }
}
