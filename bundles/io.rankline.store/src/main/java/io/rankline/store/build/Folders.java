package io.rankline.store.build;

import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Removes, moves and measures folders whose files may be mapped into memory. Windows deletes no
 * such file and renames no folder that holds one, but it does move the file.
 */
public final class Folders {
  /** The file that vouches for the others in a finished folder. */
  public static final String SEAL = "seal";

  private static final boolean ON_WINDOWS = File.separatorChar == '\\';
  private static final long UNMAPPING_NANOS = TimeUnit.MILLISECONDS.toNanos(30);

  private Folders() {}

  /** Removes a file, or a folder with all in it. Links are not followed. */
  public static void removeTree(Path path) throws IOException {
    try {
      removeTree(path, null);
    } catch (FileSystemException refused) {
      if (!ON_WINDOWS) {
        throw refused;
      }
      // Java unmaps a file only when it collects the buffer.
      System.gc();
      LockSupport.parkNanos(UNMAPPING_NANOS);
      removeTree(path, path);
    }
  }

  /** With an outer path, what cannot be deleted is left beside that, for a later sweep. */
  private static void removeTree(Path path, @Nullable Path outer) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
        for (Path child : children) {
          removeTree(child, outer);
        }
      }
    }
    try {
      Files.deleteIfExists(path);
    } catch (FileSystemException refused) {
      if (outer == null) {
        throw refused;
      }
      Files.move(path, Draft.abandonedBeside(outer), StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** Gives a folder a name that nothing has yet, in one step where the system can. */
  public static void rename(Path folder, Path place) throws IOException {
    try {
      Files.move(folder, place, StandardCopyOption.ATOMIC_MOVE);
    } catch (AccessDeniedException refused) {
      if (!ON_WINDOWS) {
        throw refused;
      }
      moveEach(folder, place);
    }
  }

  /** The seal goes last, so that no reader takes a part for the whole. */
  static void moveEach(Path folder, Path place) throws IOException {
    Files.createDirectory(place);
    try (Stream<Path> children = Files.list(folder)) {
      for (Path child :
          children.sorted(Comparator.comparing(file -> file.endsWith(SEAL))).toList()) {
        rename(child, place.resolve(child.getFileName()));
      }
    }
    Files.delete(folder);
  }

  /** The size of all files below a folder; 0 if it is gone. */
  public static long bytesIn(Path folder) {
    long bytes = 0;
    for (File file : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
      bytes += file.isDirectory() ? bytesIn(file.toPath()) : file.length();
    }
    return bytes;
  }
}
