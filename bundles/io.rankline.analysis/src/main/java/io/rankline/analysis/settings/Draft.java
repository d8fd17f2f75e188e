package io.rankline.analysis.settings;

import io.rankline.model.TraceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Writes the new content of a file beside it, so that a crash leaves the old or the new one. */
public interface Draft {
  /** Creates the draft under this name. */
  void writeTo(Path draft) throws IOException;

  /** Writes a draft, and puts it in the place of a file in one step. */
  static void replace(Path file, Draft content) throws TraceException {
    try {
      Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
      // Unlike a temporary file, this one gets the user's usual permissions, and can be shared.
      Path draft = target.resolveSibling("." + UUID.randomUUID() + ".tmp");
      try {
        content.writeTo(draft);
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException fault) {
      String cause = String.valueOf(TraceException.from(file, fault).getMessage());
      throw new TraceException(
          file, "cannot be written" + cause.substring(cause.lastIndexOf(": ")));
    }
  }
}
