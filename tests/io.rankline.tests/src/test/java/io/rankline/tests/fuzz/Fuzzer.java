package io.rankline.tests.fuzz;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * What releng/fuzz hands to Jazzer. An input's first byte picks the target, and the rest is its
 * file.
 */
public final class Fuzzer {
  private static List<Target> targets = List.of();

  private Fuzzer() {}

  /** Jazzer calls this first, with a folder to work in and that of the corpus, which it seeds. */
  public static void fuzzerInitialize(String[] arguments) throws IOException {
    targets = Targets.in(Files.createTempDirectory(Path.of(arguments[0]), "targets"), 8);
    for (int i = 0; i < targets.size(); i++) {
      byte[] whole = targets.get(i).whole();
      Files.write(
          Path.of(arguments[1], "whole-" + i),
          ByteBuffer.allocate(1 + whole.length).put((byte) i).put(whole).array());
    }
  }

  /** Jazzer calls this for each input. */
  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    if (input.length > 0) {
      Target target = targets.get((input[0] & 0xff) % targets.size());
      target.accepts(Arrays.copyOfRange(input, 1, input.length));
    }
  }
}
