package io.rankline.analysis.settings;

import io.rankline.model.TraceException;
import io.rankline.store.build.Draft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Writes the new content of a file beside it, so that a crash leaves the old or the new one. */
public interface Replacement {
  /** Creates the draft under this name. */
  void writeTo(Path draft) throws IOException;

  /**
   * Writes a draft, and puts it in the place of a file in one step. The file keeps its permissions.
   * A device or a pipe is refused.
   */
  static void replace(Path file, Replacement content) throws TraceException {
    if (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file)) {
      throw new TraceException(file, "is no plain file");
    }
    try {
      Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
      Path folder = target.resolveSibling(".");
      try (Draft work = new Draft(folder).sweeping()) {
        Path draft = work.folder().resolve("new");
        content.writeTo(draft);
        copyPermissions(target, draft);
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException fault) {
      String cause = String.valueOf(TraceException.from(file, fault).getMessage());
      throw new TraceException(
          file, "cannot be written" + cause.substring(cause.lastIndexOf(": ")));
    }
  }

  private static void copyPermissions(Path from, Path to) {
    try {
      Files.setPosixFilePermissions(to, Files.getPosixFilePermissions(from));
    } catch (IOException | UnsupportedOperationException noneToKeep) {
      // The file is new, or its file system has no permissions to set.
      return;
    }
  }
}
