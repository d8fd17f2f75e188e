package io.rankline.cli;

import static org.junit.Assert.assertEquals;

import io.rankline.model.Location;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.Test;

public class SyntaxTest {
  @Test
  public void timesAreExactToTheNanosecond() throws UsageException {
    assertEquals(86_400_000_000_001L, Times.nanos("", "86400.000000001"));
    assertEquals(250_000_000, Times.nanos("", "250ms"));
    assertEquals(-1_500, Times.nanos("", "-1.5 µs"));
    assertEquals(2_000, Times.nanos("", "2US"));
    assertEquals(1_000_000, Times.nanos("", "1e-3"));
    assertEquals(30_000_000_000L, Times.nanos("", ".5min"));
  }

  @Test
  public void ranksBringAllTheirThreads() throws UsageException {
    List<Location> twoThreadsEach =
        IntStream.range(0, 16)
            .mapToObj(i -> new Location(i, "", "", "", Location.Kind.THREAD, i / 2, i % 2, i, true))
            .toList();
    assertEquals(
        List.of(2, 3, 6, 7, 12, 13), new RankSet("", "6, 1-4:2,3,100").locations(twoThreadsEach));
    assertEquals(16, new RankSet("", "all").locations(twoThreadsEach).size());
  }
}
