package io.rankline.tests.library;

import static io.rankline.tests.readers.Workspace.filesIn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.junit.Assert.fail;

import io.rankline.analysis.Logfile;
import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import io.rankline.tests.Impatient;
import io.rankline.tests.readers.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import org.junit.Rule;
import org.junit.Test;

/** Holds the logfile's table equal to a naive model, whatever happens to the cache. */
public class LogfilePropertyTest {
  @Rule public final Workspace workspace = new Workspace();

  @Test
  public void numbersRandomLogsAsTheModelDoes() throws IOException {
    for (int seed = 0; seed < Integer.getInteger("rankline.trials", 40); seed++) {
      check(new NaiveLog(seed, seed % 3 == 0 ? 20 : 3000, 1 + seed % 5, seed % 2 == 0));
    }
  }

  @Test
  public void numbersMoreParentsMessagesAndTagsThanAreKeptInMemory() throws IOException {
    NaiveLog model = new NaiveLog(1, 700_000, 200_000, true);
    assertTrue(model.tags.size() > 1 << 16);
    assertTrue(model.states().stream().filter(state -> state.firstChild() >= 0).count() > 1 << 16);
    check(model);
  }

  @Test
  public void leavesNothingWhenHaltedAndThenStartsAfresh() throws IOException {
    NaiveLog model = new NaiveLog(2, 30_000, 3, false);
    Path cache = workspace.folder();
    try (Logfile log = Logfile.open(model.write(workspace.folder()), cache, Progress.NONE)) {
      List<Path> indexOnly = filesIn(cache);
      List<Double> fractions = new ArrayList<>();
      Progress halting = new Impatient(fractions, 2);
      assertThrows(CancellationException.class, () -> log.load(halting));
      assertEquals(indexOnly, filesIn(cache));
      fractions.clear();
      log.load(fractions::add);
      assertEquals(fractions.stream().sorted().toList(), fractions);
      assertTrue(fractions.size() > 4);
      assertEquals(1, fractions.getLast(), 0);
      check(model, log);
    }
  }

  @Test
  public void buildsTheTableOnceAndAgainIfAnyOfItIsCutOff() throws IOException {
    NaiveLog model = new NaiveLog(3, 2000, 3, true);
    Path file = model.write(workspace.folder());
    Path cache = workspace.folder();
    Logfile first = Logfile.open(file, cache, Progress.NONE);
    List<Path> indexOnly = filesIn(cache);
    first.load(Progress.NONE);
    Logfile.open(file, cache, Progress.NONE).load(_ -> fail("the table is built again"));
    List<Path> table = filesIn(cache).stream().filter(part -> !indexOnly.contains(part)).toList();
    assertTrue(table.size() > 1);
    for (Path part : table) {
      byte[] bytes = Files.readAllBytes(part);
      Files.delete(part);
      Files.write(part, Arrays.copyOf(bytes, bytes.length - Long.BYTES));
      check(model, Logfile.open(file, cache, Progress.NONE));
    }
  }

  @Test
  public void outlivesItsIndexButNotAChangeOfTheLog() throws IOException {
    NaiveLog model = new NaiveLog(4, 500, 3, true);
    Path file = model.write(workspace.folder());
    Path cache = workspace.folder();
    Logfile evicted = Logfile.open(file, cache, Progress.NONE);
    Logfile stale = Logfile.open(file, cache, Progress.NONE);
    Files.move(cache, cache.resolveSibling("gone"));
    check(model, evicted);
    Path longer = new NaiveLog(5, 600, 3, true).write(file.getParent());
    assertEquals(
        longer.toRealPath() + ": has changed since it was opened; open it again",
        assertThrows(TraceException.class, stale::stateCount).getMessage());
  }

  @Test
  public void givesProcessesThatShareACacheTheSameAnswers() throws Exception {
    NaiveLog model = new NaiveLog(6, 50_000, 3, false);
    String file = model.write(workspace.folder()).toString();
    String cache = workspace.folder().toString();
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder reader =
        new ProcessBuilder(
                java,
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName(),
                file,
                cache)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    for (Process process : List.of(reader.start(), reader.start())) {
      String answer = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertEquals(0, process.waitFor());
      assertEquals("" + model.states().hashCode(), answer);
    }
  }

  /** Prints a hash of the states of a trace, which it opens with a cache. */
  public static void main(String[] arguments) throws IOException {
    try (Logfile log = Logfile.open(Path.of(arguments[0]), Path.of(arguments[1]), Progress.NONE)) {
      System.out.print(log.states().toList().hashCode());
    }
  }

  private void check(NaiveLog model) throws IOException {
    try (Logfile log =
        Logfile.open(model.write(workspace.folder()), workspace.folder(), Progress.NONE)) {
      check(model, log);
    }
  }

  private static void check(NaiveLog model, Logfile log) throws IOException {
    List<Logfile.State> states = model.states();
    assertArrayEquals(states.toArray(), log.states().toArray());
    assertArrayEquals(model.events.toArray(), log.events().toArray());
    assertArrayEquals(model.messages.toArray(), log.messages().toArray());
    assertEquals(model.messages.size(), log.messageCount());
    assertEquals(model.tags.size(), log.messageTypeCount());
    for (var tag : model.tags.entrySet()) {
      assertEquals((long) tag.getKey(), log.messageDefinition(tag.getValue()).tag().orElseThrow());
    }
    for (int type = 0; type < NaiveLog.TYPES; type++) {
      int wanted = type;
      assertEquals(
          states.stream().filter(state -> state.type() == wanted).count(), log.instanceCount(type));
    }
    Random random = new Random(states.size());
    for (int i = 0; i < Math.min(100, states.size()); i++) {
      int number = random.nextInt(states.size());
      assertEquals(states.get(number), log.state(number));
    }
  }
}
