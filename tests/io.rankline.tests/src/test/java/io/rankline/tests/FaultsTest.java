package io.rankline.tests;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Trace;
import io.rankline.analysis.Traces;
import io.rankline.model.Progress;
import io.rankline.tests.readers.Facts;
import io.rankline.tests.readers.Workspace;
import io.rankline.tests.writers.AlogWriter;
import io.rankline.tests.writers.Otf2Writer;
import io.rankline.tests.writers.Run;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.Timeout;

/**
 * Commands that are killed, interrupted or short of disk, as real processes. After each fault the
 * answers must be those of an undisturbed run, and nothing may be left behind.
 */
public class FaultsTest {
  private static final int TRIALS = Integer.getInteger("rankline.trials", 1);
  private static final Run RUN = Run.ofEvents(8, 600_000);

  private enum Fault {
    INTERRUPT,
    KILL,
    FULL_DISK
  }

  @Rule public final Workspace workspace = new Workspace();
  @Rule public final Timeout noHang = Timeout.seconds(300L * TRIALS);

  private final Random random = new Random(1);
  private Path trace;
  private Path cache;
  private Path log;
  private List<String> expected;

  /** Writes the trace, and notes its answers. */
  @Before
  public void writeTrace() throws IOException {
    trace = new Otf2Writer(ByteOrder.LITTLE_ENDIAN, 1 << 20, false).write(RUN, workspace.folder());
    cache = workspace.folder();
    log = workspace.folder().resolve("log");
    expected = answers(workspace.open(trace));
  }

  private static List<String> answers(Trace opened) {
    List<String> all = new ArrayList<>(Facts.profile(opened));
    all.addAll(Facts.problems(opened));
    all.add(opened.info().messages() + " " + opened.events(opened.info().events() / 2, 3).size());
    all.add(opened.diagnose(opened.everything()).findings().get(0).text());
    return all;
  }

  private void assertRightAnswers(Path of) throws IOException {
    try (Trace opened = Traces.open(of, cache, Progress.NONE)) {
      assertEquals(expected, answers(opened));
    }
  }

  private static List<Path> drafts(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(path -> path.getFileName().toString().contains("draft")).toList();
    }
  }

  private Process start(String limit, Object... words) throws IOException {
    List<String> command = new ArrayList<>(List.of("sh", "-c", "ulimit -f $0; exec \"$@\"", limit));
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-XX:+UseSerialGC"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), "io.rankline.cli.Main"));
    Arrays.stream(words).map(Object::toString).forEach(command::add);
    ProcessBuilder builder = new ProcessBuilder(command).redirectError(log.toFile());
    builder.redirectOutput(ProcessBuilder.Redirect.DISCARD);
    builder.environment().put("RANKLINE_CACHE", cache.toString());
    builder.environment().put("RANKLINE_CONFIG", log.resolveSibling("config").toString());
    return builder.start();
  }

  /** Strikes at a random moment after the command has begun to write below a folder. */
  private void disturb(Fault fault, Path folder, Object... words) throws Exception {
    if (fault == Fault.FULL_DISK) {
      assertEquals(1, start("" + (2 + random.nextInt(40)), words).waitFor());
      String message = Files.readString(log);
      assertEquals(message, 1, message.lines().count());
      assertTrue(
          message,
          message.contains(workspace.getRoot().toString()) && !message.contains("internal"));
      return;
    }
    Process process = start("unlimited", words);
    while (process.isAlive() && !hasDraft(folder)) {
      Thread.sleep(1);
    }
    Thread.sleep(random.nextInt(1 << random.nextInt(9)));
    // The JVM ends on SIGTERM as it does on Ctrl-C, which a child of a background job ignores.
    if (fault == Fault.KILL) {
      process.destroyForcibly();
    } else {
      process.destroy();
    }
    process.waitFor();
  }

  private static boolean hasDraft(Path folder) {
    return Stream.of(Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0]))
        .anyMatch(file -> file.getName().contains("draft") || hasDraft(file.toPath()));
  }

  @Test
  public void indexingAndDiagnosingAreStopped() throws Exception {
    for (int trial = 0; trial < TRIALS; trial++) {
      for (Fault fault : Fault.values()) {
        for (String command : List.of("index", "diagnose")) {
          cache = workspace.folder();
          if (command.equals("diagnose")) {
            Traces.open(trace, cache, Progress.NONE).close();
          }
          disturb(fault, cache, command, trace);
          assertRightAnswers(trace);
          assertEquals(fault + " " + command, List.of(), drafts(cache));
        }
      }
    }
  }

  @Test
  public void convertingOverAnOldTraceIsStopped() throws Exception {
    Path folder = workspace.folder();
    Path output = folder.resolve("copy.otf2");
    assertEquals(0, start("unlimited", "convert", trace, output).waitFor());
    for (int trial = 0; trial < TRIALS; trial++) {
      for (Fault fault : Fault.values()) {
        disturb(fault, folder, "convert", trace, output, "--force");
        assertRightAnswers(output);
        assertTrue(fault == Fault.KILL || drafts(folder).isEmpty());
      }
    }
    assertEquals(List.of(), drafts(folder));
  }

  /** Pictures, reports, legends and sessions are all saved in this way. */
  @Test
  public void savingOverAnOldFileIsStopped() throws Exception {
    Path folder = workspace.folder();
    Object[] save = {"thumbnail", trace, "-o", folder.resolve("t.thumb"), "--width=16384"};
    assertEquals(0, start("unlimited", save).waitFor());
    String whole = Files.readString(folder.resolve("t.thumb"));
    for (int trial = 0; trial < TRIALS; trial++) {
      for (Fault fault : Fault.values()) {
        disturb(fault, folder, save);
        assertEquals(whole, Files.readString(folder.resolve("t.thumb")));
      }
    }
    assertEquals(List.of(), drafts(folder));
  }

  @Test
  public void twoProcessesShareOneTrace() throws Exception {
    for (int trial = 0; trial < TRIALS; trial++) {
      cache = workspace.folder();
      Process first = start("unlimited", "diagnose", trace);
      Process second = start("unlimited", "diagnose", trace);
      assertEquals(List.of(0, 0), List.of(first.waitFor(), second.waitFor()));
      assertRightAnswers(trace);
      assertEquals(List.of(), drafts(cache));
    }
  }

  @Test
  public void anyFileOfTheIndexIsOverwrittenInPlace() throws Exception {
    assertRightAnswers(trace);
    for (int trial = 0; trial < 8 * TRIALS; trial++) {
      List<Path> files;
      try (Stream<Path> all = Files.walk(cache)) {
        files =
            all.filter(path -> Files.isRegularFile(path) && path.toFile().length() > 0)
                .sorted()
                .toList();
      }
      Thread.sleep(20); // file systems date changes by a coarse clock
      try (RandomAccessFile file =
          new RandomAccessFile(files.get(trial % files.size()).toFile(), "rw")) {
        byte[] noise = new byte[(int) (file.length() + 1) / 2];
        random.nextBytes(noise);
        file.seek(random.nextLong(file.length() - noise.length + 1));
        file.write(noise);
      }
      assertRightAnswers(trace);
    }
  }

  @Test
  public void aTraceGrowsWhileItIsRead() throws Exception {
    Path growing = new AlogWriter(0).write(RUN, workspace.folder());
    expected = answers(workspace.open(growing));
    byte[] bytes = Files.readAllBytes(growing);
    int[] written = {bytes.length / 2};
    Files.write(growing, Arrays.copyOf(bytes, written[0]));
    Progress appending =
        fraction -> {
          int end = fraction == 1 ? bytes.length : Math.min(bytes.length, written[0] + 100_001);
          try {
            Files.write(
                growing, Arrays.copyOfRange(bytes, written[0], end), StandardOpenOption.APPEND);
          } catch (IOException fault) {
            throw new AssertionError(fault);
          }
          written[0] = end;
        };
    try (Trace partial = Traces.open(growing, cache, appending)) {
      assertFalse(partial.info().isWhole());
    }
    assertRightAnswers(growing);
  }
}
