package io.rankline.cli;

import static org.junit.Assert.assertEquals;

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
}
