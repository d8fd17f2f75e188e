package io.rankline.analysis;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventSink;
import io.rankline.model.Location;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import io.rankline.model.TraceFormat;
import io.rankline.model.TraceReader;
import io.rankline.store.Index;
import io.rankline.store.IndexCache;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * Enough ranks and events for short blocks and for blending. In each step of 400 ns a rank computes
 * for 300 and sends for 100, but one rank writes a file from step 1,000 to step 1,500.
 */
public class ManyLocationsTest {
  @ClassRule public static final TemporaryFolder SCRATCH = new TemporaryFolder();

  private static final int RANKS = 1024;
  private static final int STEPS = 4000;
  private static final int WRITER = 700;
  private static final int PIXELS = 2000;

  private static Index index;
  private static Trace trace;

  private record Rank(int location) implements TraceReader.Part {
    @Override
    public long bytes() {
      return 1 << 20;
    }

    @Override
    public void read(TraceReader.Output output) {
      EventSink sink = output.sink(location);
      for (long step = 0; step < STEPS; step++) {
        if (location == WRITER && step == 1000) {
          sink.enter(400 * step, 2);
          step = 1500;
          sink.leave(400 * step, 2);
        }
        sink.enter(400 * step, 0);
        sink.leave(400 * step + 300, 0);
        sink.enter(400 * step + 300, 1);
        sink.leave(400 * step + 400, 1);
      }
    }
  }

  private static final class Run implements TraceFormat {
    @Override
    public String id() {
      return "many";
    }

    @Override
    public boolean recognises(Path file, byte[] head) {
      return false;
    }

    @Override
    public TraceReader open(Path file, Problems problems, Progress progress) {
      DefinitionsBuilder definitions = new DefinitionsBuilder(id());
      definitions.ticksPerSecond(1_000_000_000);
      definitions.addRegion(Region.of(0, "compute", "Application", null));
      definitions.addRegion(Region.of(1, "MPI_Send", "MPI", null));
      definitions.addRegion(Region.of(2, "write", "I/O", null));
      List<TraceReader.Part> parts = new ArrayList<>();
      for (int i = 0; i < RANKS; i++) {
        definitions.addLocation(
            new Location(i, "thread", "rank " + i, "", Location.Kind.THREAD, i, 0, i, true));
        parts.add(new Rank(i));
      }
      return new TraceReader(definitions, parts);
    }
  }

  /** Indexes the run. */
  @BeforeClass
  public static void open() throws IOException {
    Path file = SCRATCH.newFile().toPath();
    IndexCache cache = new IndexCache(SCRATCH.newFolder().toPath(), 0);
    index = cache.open(new Run(), file, Progress.NONE);
    trace = new IndexedTrace(file, index);
  }

  @Test
  public void blendedRowsKeepTheirSharesAndTheEdgesOfALongCall() {
    Selection run = trace.everything().between(0, 400 * STEPS);
    int ranksInARow = 16;
    Thumbnail picture = trace.thumbnail(run, PIXELS, RANKS / ranksInARow);
    for (int pixel = 0; pixel < PIXELS; pixel++) {
      assertEquals(0.25, Shares.of(picture.shares(3, pixel), RegionKind.MPI), 0.03);
      assertEquals(0, picture.region(3, pixel));
      assertEquals(
          pixel >= 500 && pixel < 750 ? 1.0 / ranksInARow : 0,
          Shares.of(picture.shares(WRITER / ranksInARow, pixel), RegionKind.IO),
          1.0 / 255);
    }
  }

  @Test
  public void onlyRowsThatAreSharedAndDenseBlend() {
    Source source = new Source(index);
    Selection run = trace.everything();
    assertTrue(PixelShares.resolution(source, run, PIXELS, 64) < PIXELS);
    assertEquals(PIXELS, PixelShares.resolution(source, run, PIXELS, RANKS));
    assertEquals(PIXELS, PixelShares.resolution(source, run.between(0, 400_000), PIXELS, 64));
  }

  @Test
  public void aRangeIsExactInShortBlocks() {
    // From the middle of the send of step 2,000 to the middle of the computing of step 3,000.
    Profile profile = trace.profile(trace.everything().between(800_350, 1_200_150));
    for (Profile.Row row : profile.regions()) {
      boolean computes = row.name().equals("compute");
      assertEquals(RANKS * (computes ? 1000 : 999), row.calls().getAsLong());
      assertEquals(
          RANKS * 1e-9 * (computes ? 999 * 300 + 150 : 999 * 100 + 50),
          row.exclusiveSeconds(),
          1e-12);
    }
    assertEquals(2, profile.regions().size());
  }
}
