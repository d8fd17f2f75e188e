package io.rankline.analysis;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import io.rankline.analysis.settings.LegendEdits;
import io.rankline.analysis.settings.LegendKey;
import io.rankline.model.Loss;
import io.rankline.model.Progress;
import io.rankline.model.Region;
import io.rankline.model.TraceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Conversions whose results can be worked out by hand, and what they leave on disk. */
public class ConversionTest {
  private static final Path EXAMPLE = Path.of("../../examples/heat");
  private static final String TWO_RANKS =
      "DTR3e8 DP1NM\"a\" DP2NM\"b\" DPG1M1,2,NM\"world\" DF1G0NM\"work\" ";

  @Rule public final TemporaryFolder scratch = new TemporaryFolder();

  private Trace open(Path path) throws IOException {
    return Traces.open(path, scratch.newFolder().toPath(), Progress.NONE);
  }

  /** An OTF trace in milliseconds, whose lines are given as words. */
  private Trace otf(String definitions, String first, String second) throws IOException {
    Path folder = scratch.newFolder().toPath();
    Files.writeString(folder.resolve("t.0.def"), (TWO_RANKS + definitions).replace(' ', '\n'));
    Files.writeString(folder.resolve("t.1.events"), first.replace(' ', '\n') + "\n");
    Files.writeString(folder.resolve("t.2.events"), second.replace(' ', '\n') + "\n");
    return open(Files.writeString(folder.resolve("t.otf"), "1:1\n2:2\n"));
  }

  private Conversion to(String name) throws IOException {
    return Conversion.to(scratch.newFolder().toPath().resolve(name));
  }

  private Trace converted(Trace source, Conversion conversion) throws IOException {
    return open(source.convert(conversion, Progress.NONE).output());
  }

  private static List<String> events(Trace trace) {
    return trace.events(0, 10_000).stream()
        .map(event ->
            Stream.of(
                        event.nanos(),
                        event.location(),
                        trace.definitions().eventTypes().get(event.type()).name())
                    .map(String::valueOf)
                    .collect(Collectors.joining(" "))
                + event.fields().stream()
                    .map(field -> " " + field.value())
                    .collect(Collectors.joining()))
        .toList();
  }

  private static List<String> names(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  @Test
  public void eachRecordOfOtfAndOtf2SurvivesInItsOwnFormat() throws IOException {
    Trace rich =
        otf(
            "DCNT1G0NM\"c\"P125U\"J\" DCO1NM\"MPI_Bcast\"Y2 DFL1NM\"f\"G0 DK1Y7NM\"k\"T\"\" DSF1NM\"a.c\" DS1F1LN9",
            "0 *1 PB K1Y7Vffffffffffffffff E1X1 CNT1V4008000000000000 1 *1 COPB1H5C1RT2S8R0 2 *1 COPE5 #\"hi\" L1 PE",
            "0 *2 COP1C1RT2S0R8D2 T2P1C0T3L40 M1C1T3 FA7 3 *2 FF1MI7H2OP3B10 F1H2OP3B10D1");
    assertEquals(events(rich), events(converted(rich, to("x.otf"))));
    Trace example = open(EXAMPLE);
    assertEquals(events(example), events(converted(example, to("x.otf2"))));
  }

  @Test
  public void aCutKeepsACollectiveOnAllRanksOrOnNone() throws IOException {
    Trace source =
        otf(
            "DCO1NM\"MPI_Bcast\"Y2",
            "0 *1 COPB1H1C1RT1S1R0 1 *1 COPE1 5 *1 COPB1H2C1RT1S2R0 6 *1 COPE2 7 *1 COPB1H3C1RT1S3R0 8 *1 COPE3",
            "3 *2 COPB1H1C1RT1S0R1 4 *2 COPE1 5 *2 COPB1H2C1RT1S0R2 7 *2 COPE2 8 *2 COPB1H3C1RT1S0R3 b *2 COPE3");
    Trace cut =
        converted(source, to("x.otf2").cutTo(source.everything().between(2_000_000, 10_000_000)));
    assertEquals(
        List.of(
            "0 0 Collective begin",
            "0 1 Collective begin",
            "1000000 0 Collective end broadcast world a 2 0",
            "2000000 1 Collective end broadcast world a 0 2"),
        events(cut));
    assertEquals(
        List.of(
            "0 0 Collective begin broadcast world a 2 0 1",
            "0 1 Collective begin broadcast world a 0 2 1",
            "1000000 0 Collective end 1",
            "2000000 1 Collective end 1"),
        events(converted(cut, to("x.otf"))));
  }

  @Test
  public void jsonHasCallsFlowsAndCounters() throws IOException {
    Trace source =
        otf("DCNT1G0NM\"c\"P5U\"J\"", "0 *1 E1 1 *1 S2L40T7C1 CNT1V2a 3 *1 L1", "2 *2 R1L40T7C1");
    LegendEdits edits =
        LegendEdits.NONE.rename(new LegendKey(LegendKey.Kind.REGION, "work"), "a\"\\\nb");
    Path file = source.convert(to("x.json").with(edits), Progress.NONE).output();
    List<JsonElement> events =
        JsonParser.parseString(Files.readString(file))
            .getAsJsonObject()
            .getAsJsonArray("traceEvents")
            .asList();
    events.removeIf(event -> event.getAsJsonObject().get("ph").getAsString().equals("M"));
    assertEquals(
        events.get(0).getAsJsonObject().remove("bind_id"),
        events.get(3).getAsJsonObject().remove("bind_id"));
    assertEquals(
        JsonParser.parseString(
                """
                [{ph: X, cat: message, name: Send, dur: 0, flow_out: true, pid: 1, tid: 1, ts: 1000,
                  args: {rank: 1, communicator: world, tag: 7, bytes: 64}},
                 {ph: C, cat: counter, name: c, args: {J: 42}, pid: 1, tid: 1, ts: 1000},
                 {ph: X, cat: Computation, name: 'a"\\\\\\nb', dur: 3000, pid: 1, tid: 1, ts: 0},
                 {ph: X, cat: message, name: Receive, dur: 0, flow_in: true, pid: 2, tid: 2, ts: 2000,
                  args: {rank: 0, communicator: world, tag: 7, bytes: 64}}]
                """)
            .getAsJsonArray()
            .asList(),
        events);
  }

  @Test
  public void editedNamesAndColoursAreWrittenOrReported() throws IOException {
    Trace source = otf("", "0 *1 E1 3 *1 L1", "0 *2 E1 1 *2 L1");
    LegendKey work = new LegendKey(LegendKey.Kind.REGION, "work");
    LegendEdits edits =
        LegendEdits.NONE
            .rename(work, "solve()")
            .recolor(List.of(work), 0x123456)
            .rename(new LegendKey(LegendKey.Kind.PROCESS, "1"), "solver");
    for (String name : List.of("x.alog", "x.slog")) {
      Region region = converted(source, to(name).with(edits)).definitions().regions().get(0);
      assertEquals("solve()", region.name());
      assertEquals(0x123456, region.color());
    }
    Conversion.Result result = source.convert(to("x.otf2").with(edits), Progress.NONE);
    assertEquals(List.of(new Loss(Loss.Kind.COLORS, "", 1)), result.losses());
    assertEquals("solver", open(result.output()).definitions().locations().get(1).process());
  }

  @Test
  public void slogGrowsItsFramesUntilAllThatIsOpenFits() throws IOException {
    Trace source = otf("", "0 *1" + " S2L1T0C0".repeat(5000), "1 *2" + " R1L1T0C0".repeat(5000));
    assertEquals(OptionalLong.of(5000), converted(source, to("x.slog")).info().messages());
  }

  @Test
  public void cancellingAtAnyPointLeavesTheOldOutputAndNothingElse() throws IOException {
    Trace source = open(EXAMPLE);
    for (String format : Conversion.formats()) {
      Conversion conversion = to("x." + format).replacing(true);
      Files.writeString(conversion.output(), "old");
      for (double point : new double[] {0, 0.5, 0.9}) {
        AtomicBoolean reached = new AtomicBoolean();
        Trace stopping = source.cancellableBy(reached::get);
        assertThrows(
            CancellationException.class,
            () -> stopping.convert(conversion, done -> reached.set(done >= point)));
        assertEquals(List.of("x." + format), names(conversion.output().getParent()));
        assertEquals("old", Files.readString(conversion.output()));
      }
    }
  }

  @Test
  public void replacingTakesAwayAllOfTheOldTraceAndNothingElse() throws IOException {
    Conversion conversion = to("x.otf");
    Path folder = conversion.output().getParent();
    open(EXAMPLE).convert(conversion, Progress.NONE);
    Files.writeString(folder.resolve("x.notes"), "mine");
    Trace small = otf("", "0 *1 E1 3 *1 L1", "0 *2 E1 1 *2 L1");
    assertThrows(TraceException.class, () -> small.convert(conversion, Progress.NONE));
    small.convert(conversion.replacing(true), Progress.NONE);
    assertEquals(List.of("x.0.def", "x.1.events", "x.2.events", "x.notes", "x.otf"), names(folder));

    Files.writeString(Files.createDirectory(folder.resolve("y")).resolve("thesis.tex"), "mine");
    Conversion beside = Conversion.to(folder.resolve("y.otf2")).replacing(true);
    assertThrows(TraceException.class, () -> small.convert(beside, Progress.NONE));
    assertEquals(List.of("thesis.tex"), names(folder.resolve("y")));
  }

  @Test
  public void theInputIsNeverWrittenOverUnderAnyName() throws IOException {
    Trace source = otf("", "0 *1 E1 3 *1 L1", "0 *2 E1 1 *2 L1");
    Path file = source.info().file();
    Path links = scratch.newFolder().toPath();
    for (Path output :
        List.of(
            file,
            file.resolveSibling("t.OTF"),
            file.resolveSibling("t.0.otf2"),
            Files.createSymbolicLink(links.resolve("folder"), file.getParent()).resolve("t.otf"),
            Files.createSymbolicLink(links.resolve("link.alog"), file))) {
      Conversion conversion = Conversion.to(output).replacing(true);
      String message =
          assertThrows(TraceException.class, () -> source.convert(conversion, Progress.NONE))
              .getMessage();
      assertTrue(message, message.contains("part of the input"));
    }
    assertEquals(List.of("t.0.def", "t.1.events", "t.2.events", "t.otf"), names(file.getParent()));
  }
}
