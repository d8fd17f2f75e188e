package io.rankline.store;

import io.rankline.store.build.Folders;
import io.rankline.store.layout.CheckedFile;
import io.rankline.store.layout.Coder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * Tells whether the files of a finished folder are as they were. Every command asks, so only so
 * many bytes are read for a checksum. The files past those are known by their size and date.
 */
final class Seal {
  private static final String NAME = Folders.SEAL;
  private static final long CHECKED_BYTES = 16 << 20;

  private Seal() {}

  static void putOn(Path folder) throws IOException {
    List<String> names = new ArrayList<>();
    list(folder, "", names);
    long state = state(folder, names);
    CheckedFile.write(
        folder.resolve(NAME),
        coder -> {
          coder.list(names, "", coder::text);
          coder.number(state);
        });
  }

  /** Files that were added since do not count. Throws if one is missing. */
  static boolean holds(Path folder) throws IOException {
    Optional<Coder> stored = CheckedFile.read(folder.resolve(NAME));
    if (stored.isEmpty()) {
      return false;
    }
    Coder coder = stored.get();
    return state(folder, coder.list(List.of(), "", coder::text)) == coder.number(0);
  }

  private static void list(Path folder, String prefix, List<String> names) throws IOException {
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
      for (Path child : children) {
        if (Files.isDirectory(child)) {
          list(child, prefix + child.getFileName() + "/", names);
        } else {
          names.add(prefix + child.getFileName());
        }
      }
    }
  }

  private static long state(Path folder, List<String> names) throws IOException {
    long hash = 0;
    long left = CHECKED_BYTES;
    for (String name : names) {
      BasicFileAttributes file =
          Files.readAttributes(folder.resolve(name), BasicFileAttributes.class);
      hash = Fingerprint.mix(hash, file.size());
      if (file.size() <= left) {
        left -= file.size();
        hash = Fingerprint.mix(hash, checksum(folder.resolve(name)));
      } else {
        hash = Fingerprint.mix(hash, file.lastModifiedTime().to(TimeUnit.NANOSECONDS));
      }
    }
    return hash;
  }

  private static long checksum(Path file) throws IOException {
    try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
      in.transferTo(OutputStream.nullOutputStream());
      return in.getChecksum().getValue();
    }
  }
}
