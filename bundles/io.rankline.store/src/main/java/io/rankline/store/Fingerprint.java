package io.rankline.store;

import io.rankline.model.TraceFormat;
import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.TimeUnit;

/** A number that changes when any file of a trace is changed, replaced, added or removed. */
final class Fingerprint {
  private Fingerprint() {}

  static long of(TraceFormat format, Path file) throws IOException {
    long sum = of(format.id(), 0);
    for (Path part : format.files(file)) {
      try {
        BasicFileAttributes attributes = Files.readAttributes(part, BasicFileAttributes.class);
        long hash =
            mix(
                of(String.valueOf(part.getFileName()), attributes.size()),
                attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS));
        sum += hash; // a sum, as folders list their files in any order
      } catch (NoSuchFileException absent) {
        sum++;
      }
    }
    return sum;
  }

  /** A hash of a text. A cryptographic one would add a third to the time that a command takes. */
  static long of(String text, long seed) {
    long hash = mix(seed, text.length());
    for (int i = 0; i < text.length(); i++) {
      hash = mix(hash, text.charAt(i));
    }
    return hash;
  }

  private static long mix(long hash, long value) {
    return HashCommon.murmurHash3(31 * hash + value + 1);
  }
}
