package io.rankline.render;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class UnitsTest {
  @Test
  public void counts() {
    assertEquals("999", Units.count(999));
    assertEquals("-123,456", Units.count(-123456));
    assertEquals("1 rank", Units.count(1, "rank"));
    assertEquals("1,234,567 ranks", Units.count(1234567, "rank"));
  }

  @Test
  public void timesTakeTheUnitOfTheRoundedValue() {
    assertEquals("0 s", Units.seconds(0));
    assertEquals("7 ns", Units.seconds(7e-9));
    assertEquals("12.50 ms", Units.seconds(0.0125));
    assertEquals("-1.500 µs", Units.seconds(-1.5e-6));
    assertEquals("1.000 s", Units.seconds(0.99996));
    assertEquals("86400 s", Units.seconds(86400));
    assertEquals("123457 s", Units.seconds(123456.7));
  }

  @Test
  public void sizesAndShares() {
    assertEquals("0 B", Units.bytes(0));
    assertEquals("1.00 MB", Units.bytes(999_600));
    assertEquals("12.5%", Units.percent(0.125));
    assertEquals("<0.1%", Units.percent(1e-9));
    assertEquals("0.0%", Units.percent(0));
  }

  @Test
  public void instantsShowTheDigitsOfTheStep() {
    assertEquals("1.5 s", Units.instant(1_500_000_000, 2_000_000_000, 500_000_000));
    assertEquals("1.50002 s", Units.instant(1_500_020_000, 2_000_000_000, 20_000));
    assertEquals("40 ms", Units.instant(40_000_000, 90_000_000, 10_000_000));
  }
}
