package io.rankline.tests.writers;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes lines of UTF-8 text. */
final class TextOutput implements Closeable {
  private static final int BUFFERED = 1 << 16;

  private final OutputStream out;
  private final StringBuilder text = new StringBuilder();

  TextOutput(OutputStream out) {
    this.out = out;
  }

  TextOutput(Path file) throws IOException {
    this(Files.newOutputStream(file));
  }

  TextOutput put(String words) {
    text.append(words);
    return this;
  }

  TextOutput hex(long number) {
    return put(Long.toHexString(number));
  }

  /** Decimal numbers with blanks between them. */
  TextOutput numbers(long... numbers) {
    for (int i = 0; i < numbers.length; i++) {
      text.append(i == 0 ? "" : " ").append(numbers[i]);
    }
    return this;
  }

  void endLine() throws IOException {
    if (text.append('\n').length() > BUFFERED) {
      drain();
    }
  }

  private void drain() throws IOException {
    out.write(text.toString().getBytes(StandardCharsets.UTF_8));
    text.setLength(0);
  }

  @Override
  public void close() throws IOException {
    try (out) {
      drain();
    }
  }
}
