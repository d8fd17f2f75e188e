package io.rankline.analysis.settings;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;

import io.rankline.analysis.Clock;
import io.rankline.analysis.Clocks;
import io.rankline.model.TraceException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class SessionTest {
  /** A file of version 1, which every later release must read. */
  private static final String SAVED =
      """
      {"format": "rankline-session", "version": 1, "name": "slow phase", "active": 0,
       "traces": [{
         "path": "run/traces.otf2", "saved_at": "/nowhere/run/traces.otf2",
         "zoom": {"from_ns": 1000, "to_ns": 9000},
         "filter": [{"shows": false, "syntax": "pattern", "text": ",1"}],
         "clocks": [{"location": 1001, "pieces": [{"recorded_ns": 0, "shown_ns": 50, "slope": 2}]}],
         "legend": [{"kind": "region", "id": "solve", "color": "#1f77b4"}],
         "views": {"depth": "2"}}]}
      """;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Path file(String name) {
    return folder.getRoot().toPath().resolve(name);
  }

  private Session read(String text) throws IOException {
    return Session.read(Files.writeString(file("s.rankline"), text));
  }

  @Test
  public void readsVersionOne() throws IOException {
    Session.OpenTrace trace = read(SAVED).traces().get(0);

    assertEquals(file("run/traces.otf2"), trace.file());
    assertEquals(new Session.Range(1000, 9000), trace.zoom());
    assertEquals(RankFilter.ALL.hiding(RankFilter.Syntax.PATTERN, ",1"), trace.filter());
    assertEquals(0x1f77b4, trace.legend().color(Examples.region("solve"), 0));
    // The id 1001 is the second thread of the second rank.
    Clocks clocks = trace.clocks(Examples.definitions(Examples.locations(2, 2)));
    assertEquals(Set.of(3), clocks.changed().keySet());
    assertEquals(250, clocks.of(3).shown(100), 0);
  }

  @Test
  public void readsTheFileAsAnEditorOnWindowsSavesIt() throws IOException {
    assertEquals(read(SAVED), read("\ufeff" + SAVED.replace("\n", "\r\n")));
  }

  @Test
  public void aBlankNameIsTheRecordedOne() throws IOException {
    assertEquals(read(SAVED), read(SAVED.replace("\"color\"", "\"name\": \" \", \"color\"")));
  }

  @Test
  public void findsATraceThatMovedWithItOrStayedBehind() throws IOException {
    Path trace = Files.createFile(Files.createDirectory(file("mine")).resolve("run.otf"));
    new Session("s", List.of(random(trace, new Random(1))), 0).write(file("mine/s.rankline"));

    Files.copy(file("mine/s.rankline"), file("alone.rankline"));
    assertEquals(trace, Session.read(file("alone.rankline")).traces().get(0).file());
    Files.move(file("mine"), file("yours"));
    assertEquals(
        file("yours/run.otf"), Session.read(file("yours/s.rankline")).traces().get(0).file());
  }

  @Test
  public void namesTheFileAndTheFault() {
    Map.of(
            SAVED.replace("\"version\": 1", "\"version\": 2"),
            "was saved by a newer Rankline",
            SAVED.replace("9000", "9"),
            "a range ends before it begins",
            SAVED.replace("9000", "9.5"),
            "\"to_ns\" must be a whole number",
            SAVED.replace("\"active\": 0", "\"active\": 4294967296"),
            "the active trace",
            SAVED.replace("\"slope\": 2", "\"slope\": 0"),
            "the pieces of a clock must rise",
            SAVED.replace("#1f77b4", "blue"),
            "\"color\" must be",
            SAVED.replace("\",1\"", "\"x\""),
            "needs RANKS,THREADS",
            "[]",
            "is no Rankline session")
        .forEach((text, cause) -> {
          String said = assertThrows(TraceException.class, () -> read(text)).getMessage();
          assertTrue(said, said.startsWith(file("s.rankline") + ": ") && said.contains(cause));
        });
  }

  @Test
  public void refusesEveryFileThatIsCutOff() {
    for (int length = 0; length < SAVED.strip().length(); length++) {
      String cut = SAVED.substring(0, length);
      assertThrows(cut, TraceException.class, () -> read(cut));
    }
  }

  @Test
  public void refusesAFileOfMoreThan64MiB() throws IOException {
    Path large = Files.writeString(file("s.rankline"), SAVED);
    try (RandomAccessFile sparse = new RandomAccessFile(large.toFile(), "rw")) {
      sparse.setLength((64 << 20) + 1);
    }
    String said = assertThrows(TraceException.class, () -> Session.read(large)).getMessage();
    assertTrue(said, said.startsWith(large + ": is too large to be a Rankline session"));
  }

  @Test
  public void doesNotWriteOverAnotherKindOfFile() throws IOException {
    Path trace = Files.writeString(file("run.otf"), "1:1\n");

    assertThrows(TraceException.class, () -> new Session("s", List.of(), 0).write(trace));
    assertEquals("1:1\n", Files.readString(trace));
  }

  @Test
  public void readsBackWhatItWrote() throws IOException {
    Random random = new Random(2);
    for (int round = 0; round < 60; round++) {
      List<Session.OpenTrace> traces =
          IntStream.rangeClosed(0, random.nextInt(3))
              .mapToObj(i -> random(file("run " + i + "/traces.otf2"), random))
              .toList();
      Session session = new Session(Examples.name(random), traces, random.nextInt(traces.size()));
      session.write(file("s.rankline"));
      assertEquals(session, Session.read(file("s.rankline")));
    }
  }

  private static Session.OpenTrace random(Path file, Random random) {
    LegendEdits legend = LegendEdits.NONE;
    Map<Long, Clock> clocks = new HashMap<>();
    for (int i = random.nextInt(8); i > 0; i--) {
      legend = Examples.edited(legend, random);
      clocks.put(
          random.nextLong(),
          Clock.RECORDED
              .skew(random.nextInt(), 0.5 + random.nextDouble())
              .offset(random.nextInt()));
    }
    long from = random.nextLong() / 4;
    Session.Range range = new Session.Range(from, from + (random.nextLong() >>> 3));
    return new Session.OpenTrace(
        file,
        range,
        Optional.of(range).filter(_ -> random.nextBoolean()),
        RankFilter.typed(random.nextInt(9) + "-")
            .hiding(RankFilter.Syntax.NAME, Examples.name(random)),
        clocks,
        legend,
        Map.of(Examples.name(random), Examples.name(random)));
  }

  @Test
  public void doesNotWriteWhatItWouldRefuseToRead() throws IOException {
    read(SAVED);
    Session huge = new Session("n".repeat(64 << 20), List.of(), 0);
    assertEquals(
        file("s.rankline") + ": cannot be written: a Rankline session holds at most 64 MiB",
        assertThrows(TraceException.class, () -> huge.write(file("s.rankline"))).getMessage());
    assertEquals(SAVED, Files.readString(file("s.rankline")));
  }

  @Test
  public void aPrivateFileStaysPrivate() throws IOException {
    assumeTrue(isPosix());
    Session session = read(SAVED);
    Files.setPosixFilePermissions(file("s.rankline"), PosixFilePermissions.fromString("rw-------"));
    session.write(file("s.rankline"));
    assertEquals(
        "rw-------",
        PosixFilePermissions.toString(Files.getPosixFilePermissions(file("s.rankline"))));
  }

  @Test
  public void doesNotTakeThePlaceOfAPipe() throws IOException {
    assumeTrue(isPosix());
    Path pipe = file("pipe");
    Process mkfifo = new ProcessBuilder("mkfifo", pipe.toString()).start();
    assertEquals(0, mkfifo.onExit().join().exitValue());
    assertThrows(TraceException.class, () -> new Session("s", List.of(), 0).write(pipe));
    assertFalse(Files.isRegularFile(pipe));
  }

  private static boolean isPosix() {
    return FileSystems.getDefault().supportedFileAttributeViews().contains("posix");
  }
}
