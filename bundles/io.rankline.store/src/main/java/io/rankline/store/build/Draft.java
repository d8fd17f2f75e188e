package io.rankline.store.build;

import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/**
 * A hidden folder to work in, which a rename publishes whole or not at all. Closing removes it,
 * unless it has been published. Its name tells the machine and the process, so that a later run can
 * tell that it is abandoned.
 */
public final class Draft implements Closeable {
  private static final String PREFIX = ".rankline-draft-";
  private static final String OF_THIS_HOST = PREFIX + Integer.toHexString(host().hashCode()) + "-";
  private static final String PRECIOUS = "precious";

  /** Whether a process on another machine is alive cannot be told. */
  private static final long FOREIGN_MILLIS = TimeUnit.DAYS.toMillis(7);

  private final Path folder;

  /** Makes a new folder inside another. */
  public Draft(Path parent) throws IOException {
    // Not createTempDirectory, whose random names cost a short command a fifth of its time.
    folder = Files.createDirectory(parent.resolve(ownPrefix() + randomName()));
  }

  /** Makes one in the system's temporary folder, which only this user can read. */
  public Draft() throws IOException {
    folder = Files.createTempDirectory(ownPrefix());
  }

  /** Asking the network for the name could take seconds. */
  private static String host() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/hostname"), StandardCharsets.ISO_8859_1);
    } catch (IOException notLinux) {
      return Objects.toString(System.getenv("COMPUTERNAME"), "");
    }
  }

  private static String ownPrefix() {
    return OF_THIS_HOST + ProcessHandle.current().pid() + "-";
  }

  private static String randomName() {
    return Long.toHexString(new SplittableRandom().nextLong());
  }

  /** A name that is swept once this process has ended, beside a path or else the draft it is in. */
  static Path abandonedBeside(Path path) {
    Path outer = path;
    for (Path above = path; above != null; above = above.getParent()) {
      outer = String.valueOf(above.getFileName()).startsWith(PREFIX) ? above : outer;
    }
    return outer.resolveSibling(ownPrefix() + randomName());
  }

  /** Where to write. */
  public Path folder() {
    return folder;
  }

  /** Removes the drafts that this user's killed processes have left beside this one. */
  public Draft sweeping() {
    try (DirectoryStream<Path> others = Files.newDirectoryStream(folder.resolveSibling("."))) {
      for (Path other : others) {
        if (isAbandoned(other)) {
          // Should its owner live after all, it loses all at once, and publishes nothing.
          Path taken = folder.resolve(randomName());
          Folders.removeTree(Files.move(other, taken, StandardCopyOption.ATOMIC_MOVE));
        }
      }
    } catch (IOException sweptByAnother) {
      return this;
    }
    return this;
  }

  private boolean isAbandoned(Path other) throws IOException {
    String name = String.valueOf(other.getFileName());
    if (!name.startsWith(PREFIX)
        || Files.exists(other.resolve(PRECIOUS))
        || !Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(folder))) {
      return false;
    }
    if (!name.matches("\\Q" + OF_THIS_HOST + "\\E\\d{1,18}-\\w+")) {
      return System.currentTimeMillis() - other.toFile().lastModified() > FOREIGN_MILLIS;
    }
    String process = name.substring(OF_THIS_HOST.length(), name.lastIndexOf('-'));
    return ProcessHandle.of(Long.parseLong(process)).isEmpty();
  }

  /** While it holds the only copy of something that the user had, nothing removes it. */
  public void setPrecious(boolean precious) throws IOException {
    if (precious) {
      Files.createFile(folder.resolve(PRECIOUS));
    } else {
      Files.delete(folder.resolve(PRECIOUS));
    }
  }

  /** Moves it to its place, unless another process has been quicker. */
  public void publishAs(Path place) throws IOException {
    try {
      Folders.rename(folder, place);
    } catch (IOException fault) {
      if (!Files.isDirectory(place)) {
        throw fault;
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (!Files.exists(folder.resolve(PRECIOUS))) {
      Folders.removeTree(folder);
    }
  }
}
