package io.rankline.analysis;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.Test;

public class SketchesTest {
  private static Optional<Selection> sketch(int locations, long eventsEach, long nanosOf1000) {
    TraceInfo info =
        new TraceInfo(
            Path.of("run"),
            "test",
            locations,
            locations * eventsEach,
            1000,
            1e-6,
            OptionalLong.empty(),
            OptionalLong.empty(),
            List.of(),
            List.of(),
            Collections.nCopies(locations, new TraceInfo.LocationInfo(eventsEach, 1, List.of())),
            0);
    return Sketches.of(
        info, new Selection(0, nanosOf1000, IntStream.range(0, locations).boxed().toList()));
  }

  @Test
  public void takesAFewLocationsFromEveryPartAndOfEveryThread() {
    List<Integer> picked = sketch(4096, 25_000, 1000).orElseThrow().locations();

    assertTrue(picked.size() < 4096 / 20);
    assertEquals(16, picked.stream().map(location -> location / 256).distinct().count());
    assertEquals(8, picked.stream().map(location -> location % 8).distinct().count());
  }

  @Test
  public void thereIsNoneWhereItWouldSaveNothing() {
    assertEquals(Optional.empty(), sketch(4, 25_000, 1000));
    assertEquals(Optional.empty(), sketch(4096, 25_000, 1));
    assertEquals(Optional.empty(), sketch(1, 1_000_000_000, 1000));
  }
}
