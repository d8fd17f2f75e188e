package io.rankline.store;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.Location;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.Region;
import io.rankline.model.TraceException;
import io.rankline.model.TraceFormat;
import io.rankline.model.TraceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** An index is built once, and again whenever it cannot be trusted. */
public class IndexCacheTest {
  @Rule public final TemporaryFolder scratch = new TemporaryFolder();

  private final AtomicInteger builds = new AtomicInteger();
  private final TraceFormat format = new CountedCalls();
  private IndexCache cache;
  private Path trace;

  /** A format whose file holds a number of calls. */
  private final class CountedCalls implements TraceFormat {
    @Override
    public String id() {
      return "counted";
    }

    @Override
    public boolean recognises(Path file, byte[] head) {
      return true;
    }

    @Override
    public TraceReader open(Path file, Problems problems, Progress progress) throws IOException {
      builds.incrementAndGet();
      DefinitionsBuilder definitions = new DefinitionsBuilder(id());
      definitions.ticksPerSecond(1000);
      definitions.addRegion(Region.of(0, "f", "Application", null));
      definitions.addLocation(new Location(0, "t", "p", "", Location.Kind.THREAD, 0, 0, 0, true));
      return new TraceReader(
          definitions, List.of(new Calls(0, Long.parseLong(Files.readString(file)))));
    }
  }

  private record Calls(int location, long bytes) implements TraceReader.Part {
    @Override
    public void read(TraceReader.Output output) {
      for (long call = 0; call < bytes; call++) {
        output.sink(0).enter(3 * call, 0);
        output.sink(0).leave(3 * call + 2, 0);
      }
      output.advance(bytes);
    }
  }

  /** Makes a trace of 1,000 calls and an empty cache. */
  @Before
  public void makeTrace() throws IOException {
    cache = new IndexCache(scratch.newFolder().toPath(), Long.MAX_VALUE);
    trace = Files.writeString(scratch.newFile().toPath(), "1000");
  }

  private long events(Path file) throws TraceException {
    return cache.open(format, file, Progress.NONE).events();
  }

  private List<Path> cachedFiles() throws IOException {
    try (Stream<Path> paths = Files.walk(cache.folder())) {
      return paths.filter(path -> Files.isRegularFile(path) && !path.endsWith("lock")).toList();
    }
  }

  @Test
  public void threadsThatOpenOneTraceBuildItOnce() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(4);
    Callable<Long> opening = () -> events(trace);
    for (Future<Long> events : threads.invokeAll(Collections.nCopies(4, opening))) {
      assertEquals(2000, (long) events.get());
    }
    threads.shutdown();
    assertEquals(1, builds.get());
  }

  @Test
  public void aTraceThatIsReplacedIsReadAgainEvenWithItsSizeAndDate() throws Exception {
    events(trace);
    FileTime date = Files.getLastModifiedTime(trace);
    Thread.sleep(20); // file systems date changes by a coarse clock
    Files.setLastModifiedTime(Files.writeString(trace, "3000"), date);
    assertEquals(6000, events(trace));
  }

  @Test
  public void anIndexWithAFileCutOrMissingIsRebuilt() throws IOException {
    events(trace);
    List<Path> files = cachedFiles();
    for (Path file : files) {
      byte[] bytes = Files.readAllBytes(file);
      Files.delete(file);
      Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
      assertEquals(2000, events(trace));
      Files.delete(file);
      assertEquals(2000, events(trace));
    }
    assertEquals(1 + 2 * files.size(), builds.get());
  }

  @Test
  public void aFlippedBitIsNoticedEvenWithTheSameSizeAndDate() throws IOException {
    events(trace);
    List<Path> files = cachedFiles();
    for (Path file : files) {
      FileTime date = Files.getLastModifiedTime(file);
      byte[] bytes = Files.readAllBytes(file);
      bytes[bytes.length / 2] ^= 4;
      Files.delete(file);
      Files.setLastModifiedTime(Files.write(file, bytes), date);
      assertEquals(2000, events(trace));
    }
    assertEquals(1 + files.size(), builds.get());
  }

  @Test
  public void aLargeIndexThatIsWrittenToIsRebuilt() throws Exception {
    Files.writeString(trace, "2500000"); // 20 MB, which is past what the checksum covers
    events(trace);
    Thread.sleep(20);
    Path events =
        cachedFiles().stream().filter(file -> file.endsWith("events-0")).findAny().orElseThrow();
    Files.write(events, new byte[100], StandardOpenOption.WRITE);
    assertEquals(5_000_000, events(trace));
    assertEquals(2, builds.get());
  }

  @Test
  public void aCancelledBuildLeavesNothing() throws IOException {
    Progress cancelled =
        new Progress() {
          @Override
          public void advance(double fraction) {}

          @Override
          public boolean cancelled() {
            return builds.get() > 0;
          }
        };
    assertThrows(CancellationException.class, () -> cache.open(format, trace, cancelled));
    assertEquals(List.of(), cachedFiles());
    assertEquals(2000, events(trace));
  }

  @Test
  public void theIndexThatWasUsedLongestAgoGoesFirst() throws Exception {
    long size = cache.open(format, trace, Progress.NONE).bytes();
    cache = new IndexCache(cache.folder(), 5 * size / 2);
    Path usersOwn = Files.writeString(cache.folder().resolve("notes.rankline"), "mine");
    Path second = Files.copy(trace, trace.resolveSibling("second"));
    Path third = Files.copy(trace, trace.resolveSibling("third"));
    for (Path file : List.of(second, trace, third)) {
      Thread.sleep(20);
      events(file);
    }
    assertFalse(cache.find(format, second).isPresent());
    assertTrue(cache.find(format, trace).isPresent() && cache.find(format, third).isPresent());
    assertTrue(Files.exists(usersOwn));
  }

  @Test
  public void eventsThatBypassThePageCacheReadBack() throws IOException {
    long calls = 2_000_000; // 16 MB, of which half is written directly
    Index index = cache.open(format, Files.writeString(trace, "" + calls), Progress.NONE);
    RecordCursor records = index.track(0).recordsFrom(0);
    for (long event = 0; event < 2 * calls; event++) {
      assertTrue(records.next());
      assertEquals(event / 2 * 3 + event % 2 * 2, records.ticks());
    }
    assertFalse(records.next());
  }
}
