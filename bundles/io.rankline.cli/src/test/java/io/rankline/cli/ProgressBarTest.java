package io.rankline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.Test;

public class ProgressBarTest {
  private final ByteArrayOutputStream terminal = new ByteArrayOutputStream();
  private final AtomicLong nanos = new AtomicLong();
  private final ProgressBar bar =
      new ProgressBar(new PrintStream(terminal, true, UTF_8), "Indexing", nanos::get);

  @Test
  public void aQuickTaskShowsNothing() {
    bar.advance(1);
    bar.close();
    assertEquals("", terminal.toString(UTF_8));
  }

  @Test
  public void aSlowTaskShowsTheTimeLeftAndWipesItsLine() {
    nanos.set(3_000_000_000L);
    bar.advance(0.25);
    bar.close();
    String line = "Indexing [#######-----------------------] 25%, 9 s left";
    assertEquals("\r" + line + "\r\r" + " ".repeat(line.length()) + "\r", terminal.toString(UTF_8));
  }
}
