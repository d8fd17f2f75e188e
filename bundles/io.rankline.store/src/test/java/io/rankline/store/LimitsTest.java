package io.rankline.store;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import io.rankline.model.CallingContext;
import io.rankline.model.Definitions;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventSink;
import io.rankline.model.Location;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.Region;
import io.rankline.model.TraceException;
import io.rankline.model.TraceFormat;
import io.rankline.model.TraceReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** A trace that is one past a limit of the index is refused, with the file and the limit. */
public class LimitsTest {
  private static final Location THREAD =
      new Location(0, "t", "p", "", Location.Kind.THREAD, 0, 0, 0, true);

  @Rule public final TemporaryFolder scratch = new TemporaryFolder();

  private final DefinitionsBuilder definitions = new DefinitionsBuilder("nested");
  private Path file;

  /** A format whose first location enters the first region so many times, and never leaves. */
  private record Nested(DefinitionsBuilder definitions, int depth)
      implements TraceFormat, TraceReader.Part {
    @Override
    public String id() {
      return "nested";
    }

    @Override
    public boolean recognises(Path file, byte[] head) {
      return true;
    }

    @Override
    public TraceReader open(Path file, Problems problems, Progress progress) {
      return new TraceReader(definitions, List.of(this));
    }

    @Override
    public long bytes() {
      return depth;
    }

    @Override
    public int location() {
      return 0;
    }

    @Override
    public void read(TraceReader.Output output) {
      EventSink sink = output.sink(0);
      for (int ticks = 0; ticks < depth; ticks++) {
        sink.enter(ticks, 0);
      }
    }
  }

  @Before
  public void defineOneLocationAndOneRegion() throws IOException {
    file = scratch.newFile().toPath().toRealPath();
    definitions.addLocation(THREAD);
    definitions.addRegion(Region.of(0, "f", "", null));
  }

  private Index index(int depth) throws IOException {
    return new IndexCache(scratch.newFolder().toPath(), Long.MAX_VALUE)
        .open(new Nested(definitions, depth), file, Progress.NONE);
  }

  private void assertRefused(int depth, String limit) {
    assertEquals(
        file + ": has more than " + limit + ", which is Rankline's limit",
        assertThrows(TraceException.class, () -> index(depth)).getMessage());
  }

  @Test
  public void tooManyLocations() {
    for (int i = 0; i < 4_000_000; i++) {
      definitions.addLocation(THREAD);
    }
    assertRefused(1, "4000000 locations");
  }

  @Test
  public void aMillionCallsMayBeOpenButNoMore() throws IOException {
    assertEquals(1_000_000, index(1_000_000).events());
    assertRefused(1_000_001, "1000000 calls open at once");
  }

  @Test
  public void aSampledCallPathThatIsTooDeep() {
    definitions.unrecorded(Definitions.Unrecorded.CALLS);
    for (int i = 0; i <= 1_000_000; i++) {
      definitions.addContext(new CallingContext(i, i - 1, 0, null));
    }
    assertRefused(0, "1000000 calls open at once");
  }
}
