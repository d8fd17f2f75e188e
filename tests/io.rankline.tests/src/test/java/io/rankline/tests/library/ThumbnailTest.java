package io.rankline.tests.library;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Trace;
import io.rankline.analysis.thumbnail.ThumbnailBuilder;
import io.rankline.analysis.thumbnail.ThumbnailFile;
import io.rankline.analysis.thumbnail.ThumbnailReader;
import io.rankline.analysis.thumbnail.ThumbnailRow;
import io.rankline.model.TraceException;
import io.rankline.tests.readers.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.Rule;
import org.junit.Test;

public class ThumbnailTest {
  private static final String TWO_ROWS = "0:4,2\n1a:1,ff,1,1,\n2:0,0,ffffffff,0,\n";

  @Rule public final Workspace workspace = new Workspace();

  /** A leave names a function, or 0. */
  private record Call(long ticks, int function, boolean enters) {}

  /** The samples lie at 100, 102, 105 and 107. */
  private static ThumbnailBuilder builder(long process) {
    return new ThumbnailBuilder(100, 110, 4).declare(process);
  }

  private static List<ThumbnailRow> firstRow() {
    return builder(26).enter(100, 26, 1).enter(102, 26, 255).leave(105, 26).build();
  }

  private static List<ThumbnailRow> secondRow() {
    return builder(2)
        .leave(90, 2)
        .enter(103, 2, 0xffff_ffffL)
        .leave(106, 2)
        .enter(108, 2, 5)
        .build();
  }

  @Test
  public void writesSeveralBuildersToOneFile() throws IOException {
    Path file = ThumbnailFile.beside(workspace.folder().resolve("run.otf"));
    assertTrue(file.endsWith("run.thumb"));
    assertEquals(1, ThumbnailFile.create(file, 4, 2).append(firstRow()).missingRows());
    assertEquals(0, ThumbnailFile.resume(file).append(secondRow()).missingRows());
    assertEquals(TWO_ROWS, Files.readString(file));
  }

  @Test
  public void goesOnWithAFileWhoseLastLineHasNoEnd() throws IOException {
    Path file = workspace.file("run.thumb", "0:1,3\n1:7,");
    ThumbnailFile.resume(file)
        .append(List.of(new ThumbnailRow(2, new int[] {8})))
        .append(List.of(new ThumbnailRow(3, new int[] {9})));
    assertEquals("0:1,3\n1:7,\n2:8,\n3:9,\n", Files.readString(file));
  }

  @Test
  public void refusesWhatDoesNotFitTheFileAndLeavesItAsItWas() throws IOException {
    Path file = workspace.file("run.thumb", TWO_ROWS);
    assertThrows(TraceException.class, () -> ThumbnailFile.create(file, 4, 2));
    assertThrows(TraceException.class, () -> ThumbnailFile.resume(file).append(firstRow()));
    assertEquals(TWO_ROWS, Files.readString(file));
    Path wider = workspace.file("wider.thumb", "0:5,1\n");
    assertEquals(
        wider + ": is 5 samples wide, not 4",
        assertThrows(TraceException.class, () -> ThumbnailFile.resume(wider).append(firstRow()))
            .getMessage());
    assertEquals("0:5,1\n", Files.readString(wider));
  }

  @Test
  public void refusesWhatOtfauxRefuses() {
    assertThrows(IllegalArgumentException.class, () -> new ThumbnailBuilder(0, 10, 0));
    assertThrows(IllegalArgumentException.class, () -> new ThumbnailBuilder(10, 10, 1));
    assertThrows(IllegalArgumentException.class, () -> new ThumbnailBuilder(0, 10, 11));
    assertThrows(IllegalArgumentException.class, () -> builder(1).enter(100, 2, 1));
    assertThrows(IllegalArgumentException.class, () -> builder(1).enter(100, 1, 1L << 32));
    assertThrows(IllegalArgumentException.class, () -> builder(1).enter(104, 1, 1).leave(103, 1));
  }

  @Test
  public void readsAFileAsEditorsSaveIt() throws IOException {
    for (String text :
        List.of(TWO_ROWS, TWO_ROWS.strip(), "\ufeff" + TWO_ROWS.replace("\n", " \r\n") + "\r\n")) {
      try (ThumbnailReader reader = ThumbnailReader.open(workspace.file("run.thumb", text))) {
        assertEquals(4, reader.width());
        assertEquals(2, reader.rowCount());
        assertEquals(List.of(firstRow().get(0), secondRow().get(0)), reader.readAll());
      }
    }
  }

  @Test
  public void namesTheFileOfADamagedThumbnail() throws IOException {
    List<String> damaged =
        new ArrayList<>(
            List.of(
                TWO_ROWS + "3:0,0,0,0,\n",
                TWO_ROWS.replace("1,1,", "1,1,1,"),
                TWO_ROWS.replace("ffffffff", "100000000"),
                "1:4,0\n",
                "0:0,0\n",
                "0:7fffffff,1\n"));
    for (int length = 0; length < TWO_ROWS.length() - 1; length++) {
      damaged.add(TWO_ROWS.substring(0, length));
    }
    for (String text : damaged) {
      Path file = workspace.file("run.thumb", text);
      TraceException fault =
          assertThrows(
              text,
              TraceException.class,
              () -> {
                try (ThumbnailReader reader = ThumbnailReader.open(file)) {
                  reader.readAll();
                }
              });
      assertTrue(fault.getMessage(), fault.getMessage().startsWith(file + ": "));
    }
  }

  @Test
  public void samplesOtherFormatsByTheStateThatIsTrulyInnermost() throws IOException {
    Trace trace =
        workspace.open(
            workspace.file(
                "run.log",
                """
                -3 0 0 1 0 0
                -13 0 1 2 0 0 red:gray early
                -13 0 3 4 0 0 blue:gray late
                1 0 0 0 0 0
                3 0 0 0 0 10
                2 0 0 0 0 20
                4 0 0 0 0 30
                9 0 0 0 0 40
                """));
    assertEquals("[1:1,2,2,0,]", trace.thumbnailRows(trace.everything(), 4).toString());
  }

  /** With namesakes, stray leaves, calls that never end, and times that a double cannot hold. */
  @Test
  public void indexAndBuilderFollowTheRuleOnRandomTraces() throws IOException {
    for (int seed = 0; seed < Integer.getInteger("rankline.trials", 24); seed++) {
      Random random = new Random(seed * 0x9e3779b97f4a7c15L);
      List<List<Call>> processes = List.of(calls(random, seed), calls(random, seed));
      long min = processes.stream().mapToLong(calls -> calls.get(0).ticks).min().orElseThrow();
      long max = processes.stream().mapToLong(calls -> calls.getLast().ticks).max().orElseThrow();
      Trace trace = workspace.open(write(processes, seed % 2 == 0 ? 3 : 100));
      for (int width : new int[] {1, 2 + random.nextInt(30), 1 + random.nextInt(4096)}) {
        ThumbnailBuilder builder = new ThumbnailBuilder(min, max, width);
        List<ThumbnailRow> expected = new ArrayList<>();
        for (List<Call> calls : processes) {
          int process = expected.size() + 1;
          expected.add(new ThumbnailRow(process, byTheRule(calls, min, max, width)));
          builder.declare(process);
          calls.forEach(call -> {
            if (call.enters) {
              builder.enter(call.ticks, process, call.function);
            } else {
              builder.leave(call.ticks, process);
            }
          });
        }
        assertEquals("seed " + seed, expected, builder.build());
        assertEquals("seed " + seed, expected, trace.thumbnailRows(trace.everything(), width));
      }
    }
  }

  private static List<Call> calls(Random random, int seed) {
    List<Call> calls = new ArrayList<>();
    ArrayDeque<Integer> stack = new ArrayDeque<>();
    long ticks = (seed % 4 < 2 ? 0 : 1L << 60) + random.nextInt(1000);
    for (int left = 100 + random.nextInt(12_000); left > 0; left--) {
      ticks += random.nextBoolean() ? 0 : random.nextInt(900);
      if (seed % 3 == 0 && random.nextInt(50) == 0) {
        calls.add(new Call(ticks, random.nextInt(10), false));
      } else if (random.nextInt(6 + stack.size()) < 6) {
        stack.push(1 + random.nextInt(9));
        calls.add(new Call(ticks, stack.element(), true));
      } else {
        calls.add(new Call(ticks, stack.pop() * random.nextInt(2), false));
      }
    }
    return calls;
  }

  private static int[] byTheRule(List<Call> calls, long min, long max, int width) {
    TreeMap<Long, Integer> tops = new TreeMap<>(Map.of(Long.MIN_VALUE, 0));
    ArrayDeque<Integer> stack = new ArrayDeque<>();
    for (Call call : calls) {
      if (call.enters) {
        stack.push(call.function);
      } else {
        stack.poll();
      }
      tops.put(call.ticks, stack.isEmpty() ? 0 : stack.element());
    }
    int[] samples = new int[width];
    for (int i = 0; i < width; i++) {
      samples[i] = tops.floorEntry((long) (min + i * ((double) (max - min) / width))).getValue();
    }
    return samples;
  }

  private Path write(List<List<Call>> processes, int names) throws IOException {
    Path folder = workspace.folder();
    StringBuilder definitions = new StringBuilder("DTR9af8da00\nDP1NM\"a\"\nDP2NM\"b\"\n");
    for (int function = 1; function < 10; function++) {
      definitions.append("DF" + function + "G0NM\"f" + function % names + "\"\n");
    }
    Files.writeString(folder.resolve("run.0.def"), definitions);
    for (int process = 1; process <= processes.size(); process++) {
      String line = "\n*" + process + "\n";
      Files.write(
          folder.resolve("run." + process + ".events"),
          processes.get(process - 1).stream()
              .map(call ->
                  Long.toHexString(call.ticks) + line + (call.enters ? "E" : "L") + call.function)
              .toList());
    }
    return Files.writeString(folder.resolve("run.otf"), "1:1\n2:2\n");
  }
}
