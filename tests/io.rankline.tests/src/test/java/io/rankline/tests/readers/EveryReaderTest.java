package io.rankline.tests.readers;

import static io.rankline.tests.readers.Workspace.filesIn;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Cache;
import io.rankline.analysis.Trace;
import io.rankline.analysis.Traces;
import io.rankline.model.ProblemKind;
import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import io.rankline.tests.Impatient;
import io.rankline.tests.writers.Run;
import io.rankline.tests.writers.TraceWriter;
import io.rankline.tests.writers.TraceWriters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CancellationException;
import org.junit.Test;
import org.junit.runners.Parameterized;

/** What every reader must do, with whole traces and with damaged ones. */
public class EveryReaderTest extends ReaderCase {
  private static final Run SMALL = new Run(7, 3, 40);
  private static final int TRIALS = Integer.getInteger("rankline.trials", 15);

  public EveryReaderTest(TraceWriter writer) {
    super(writer);
  }

  @Parameterized.Parameters(name = "{0}")
  public static List<TraceWriter> writers() {
    return TraceWriters.all();
  }

  @Test
  public void readsARunThatFillsSeveralParts() throws IOException {
    Run run = new Run(1, 11, 150);
    assertHolds(run, workspace.open(writer.write(run, workspace.folder())), List.of());
  }

  @Test
  public void readsASingleRank() throws IOException {
    Run run = new Run(2, 1, 10);
    assertHolds(run, workspace.open(writer.write(run, workspace.folder())), List.of());
  }

  @Test
  public void opensAFolderWithBlanksAndAccentsAndLeavesItAsItIs() throws IOException {
    Path folder = Files.createDirectory(workspace.folder().resolve("première mesure"));
    writer.write(SMALL, folder);
    Files.writeString(folder.resolve("notes.txt"), "1 node, 3 ranks\n");
    List<Path> before = filesIn(folder);
    assertHolds(SMALL, workspace.open(folder), List.of());
    assertEquals(before, filesIn(folder));
  }

  @Test
  public void findsTheFormatUnderAMisleadingName() throws IOException {
    Path file = writer.write(SMALL, workspace.folder());
    Path renamed = Files.move(file, file.resolveSibling("run.txt"));
    assertEquals(Optional.of(writer.format()), Traces.formatOf(renamed));
  }

  @Test
  public void progressRisesToOneAndCancellingEndsTheReading() throws IOException {
    Path main = writer.write(new Run(1, 11, 150), workspace.folder());
    List<Double> fractions = new ArrayList<>();
    Traces.open(main, workspace.folder(), fractions::add).close();
    assertEquals(fractions.stream().sorted().toList(), fractions);
    assertTrue(fractions.toString(), fractions.get(0) < 0.5 && fractions.getLast() == 1);

    fractions.clear();
    Progress impatient = new Impatient(fractions, 1);
    assertThrows(
        CancellationException.class, () -> Traces.open(main, workspace.folder(), impatient));
    assertEquals(1, fractions.size());
  }

  @Test
  public void aMissingFileIsNamedOrChangesNothing() throws IOException {
    Path folder = workspace.folder();
    Path main = writer.write(SMALL, folder);
    List<String> whole = Facts.profile(workspace.open(main));
    for (Path file : filesIn(folder)) {
      byte[] bytes = Files.readAllBytes(file);
      Files.delete(file);
      String name = String.valueOf(file.getFileName()).replace(".z", "");
      try (Trace trace = workspace.open(main)) {
        boolean named =
            trace.info().problems().stream()
                .anyMatch(problem ->
                    problem.kind() == ProblemKind.MISSING_FILE
                        && problem.firstPlace().contains(name));
        assertTrue(name, named || whole.equals(Facts.profile(trace)) || !writer.statesItsExtent());
      } catch (TraceException refused) {
        assertTrue(refused.getMessage(), String.valueOf(refused.getMessage()).contains(name));
      }
      Files.write(file, bytes);
    }
  }

  @Test
  public void aCutTraceOpensWithWhatIsThereAndSaysSo() throws IOException {
    Path folder = workspace.folder();
    Path main = writer.write(SMALL, folder);
    Trace whole = workspace.open(main);
    Path file = filesIn(folder).get(0);
    byte[] bytes = Files.readAllBytes(file);
    Random random = new Random(3);
    for (int trial = 0; trial < TRIALS; trial++) {
      int length = bytes.length / 4 + random.nextInt(bytes.length * 3 / 4);
      Files.write(file, Arrays.copyOf(bytes, length));
      try (Trace trace = workspace.open(main)) {
        List<String> problems = Facts.problems(trace);
        String place = "cut at " + length + ": " + problems;
        assertTrue(place, trace.info().events() > whole.info().events() / 8);
        assertTrue(place, trace.info().durationNanos() <= whole.info().durationNanos());
        boolean saysSo =
            writer.marksItsEnd() ? problems.contains("truncated_file 1") : !problems.isEmpty();
        assertTrue(
            place,
            saysSo
                || !writer.statesItsExtent()
                || Facts.profile(whole).equals(Facts.profile(trace)));
      }
    }
  }

  /** With enough trials, this cuts at every byte. */
  @Test
  public void anyCutOfAnyFileIsNamedOrCostsNothing() throws IOException {
    Path folder = workspace.folder();
    Path main = writer.write(new Run(7, 2, 2), folder);
    List<Object> whole = contents(workspace.open(main));
    Path cache = workspace.folder();
    for (Path file : filesIn(folder)) {
      byte[] bytes = Files.readAllBytes(file);
      for (int length = 0; length < bytes.length; length += 1 + 3 * bytes.length / TRIALS) {
        Files.write(file, Arrays.copyOf(bytes, length));
        try (Trace trace = Traces.open(main, cache, Progress.NONE)) {
          assertTrue(
              file.getFileName() + " cut at " + length + " of " + bytes.length,
              !trace.info().problems().isEmpty()
                  || whole.equals(contents(trace))
                  || !writer.statesItsExtent());
        } catch (TraceException refused) {
          assertTrue(
              refused.getMessage(),
              String.valueOf(refused.getMessage()).startsWith(folder.toString()));
        }
        new Cache(cache).remove(_ -> true);
      }
      Files.write(file, bytes);
    }
  }

  /**
   * Without the names of rows: OTF's definition of a process is valid if it ends before its name.
   */
  private static List<Object> contents(Trace trace) {
    return List.of(trace.info().locations(), Facts.profile(trace), Facts.arrows(trace));
  }

  @Test
  public void anyDamageGivesAResultOrAClearRefusal() throws IOException {
    Path folder = workspace.folder();
    Path main = writer.write(SMALL, folder);
    List<Path> files = filesIn(folder);
    Random random = new Random(4);
    int opened = 0;
    for (int trial = 0; trial < 3 * TRIALS; trial++) {
      Path file = files.get(random.nextInt(files.size()));
      byte[] bytes = Files.readAllBytes(file);
      Files.write(file, damaged(bytes, random));
      try (Trace trace = workspace.open(main)) {
        Facts.assertConsistent(trace);
        opened++;
      } catch (TraceException refused) {
        assertTrue(
            refused.getMessage(),
            String.valueOf(refused.getMessage()).startsWith(folder.toString()));
      } catch (RuntimeException | AssertionError fault) {
        throw new AssertionError("trial " + trial + ", in " + file.getFileName(), fault);
      }
      Files.write(file, bytes);
    }
    assertTrue("only " + opened + " opened", opened > TRIALS);
  }

  private static byte[] damaged(byte[] whole, Random random) {
    byte[] bytes = whole.clone();
    // Headers are short, and have the most to go wrong.
    int reach = random.nextBoolean() ? bytes.length : Math.min(bytes.length, 1500);
    int at = random.nextInt(reach);
    switch (random.nextInt(4)) {
      case 0 -> bytes = Arrays.copyOf(bytes, at);
      case 1 ->
          Arrays.fill(
              bytes,
              at,
              Math.min(bytes.length, at + random.nextInt(200)),
              (byte) (random.nextBoolean() ? 0 : -1));
      default -> {
        for (int left = 1 + random.nextInt(20); left > 0; left--) {
          bytes[random.nextInt(reach)] =
              random.nextBoolean() ? (byte) random.nextInt() : whole[random.nextInt(reach)];
        }
      }
    }
    return bytes;
  }
}
