package io.rankline.store;

import io.rankline.model.TraceFormat;
import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** A number that changes when any file of a trace is changed, replaced, added or removed. */
final class Fingerprint {
  /** Copying with the dates keeps the time of modification, but not that of the last change. */
  private static final String WATCHED =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix")
          ? "unix:size,lastModifiedTime,ctime"
          : "size,lastModifiedTime,creationTime";

  private Fingerprint() {}

  static long of(TraceFormat format, Path file) throws IOException {
    long sum = of(format.id(), 0);
    for (Path part : format.files(file)) {
      try {
        Map<String, Object> attributes = Files.readAttributes(part, WATCHED);
        long hash = of(String.valueOf(part.getFileName()), 0);
        for (Object value : new TreeMap<>(attributes).values()) {
          hash =
              mix(
                  hash,
                  value instanceof FileTime time ? time.to(TimeUnit.NANOSECONDS) : (Long) value);
        }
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

  static long mix(long hash, long value) {
    return HashCommon.murmurHash3(31 * hash + value + 1);
  }
}
