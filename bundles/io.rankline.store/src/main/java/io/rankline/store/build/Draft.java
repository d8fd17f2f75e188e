package io.rankline.store.build;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.SplittableRandom;

/**
 * A folder to work in, which a rename publishes whole or not at all. Closing removes it, unless it
 * has been published.
 */
public final class Draft implements Closeable {
  /** What the names of drafts begin with. */
  public static final String PREFIX = "draft-";

  private final Path folder;

  /** Makes a new folder inside another. */
  public Draft(Path parent) throws IOException {
    // Not createTempDirectory, whose random names cost a short command a fifth of its time.
    long name = new SplittableRandom().nextLong();
    folder = Files.createDirectory(parent.resolve(PREFIX + Long.toHexString(name)));
  }

  /** Makes one in the system's temporary folder, which only this user can read. */
  public Draft() throws IOException {
    folder = Files.createTempDirectory("rankline-");
  }

  /** Where to write. */
  public Path folder() {
    return folder;
  }

  /** Moves it to its place, unless another process has been quicker. */
  public void publishAs(Path place) throws IOException {
    try {
      Files.move(folder, place, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException fault) {
      if (!Files.isDirectory(place)) {
        throw fault;
      }
    }
  }

  @Override
  public void close() throws IOException {
    removeTree(folder);
  }

  /** Removes a file, or a folder with all in it. Links are not followed. */
  public static void removeTree(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
        for (Path child : children) {
          removeTree(child);
        }
      }
    }
    Files.deleteIfExists(path);
  }
}
