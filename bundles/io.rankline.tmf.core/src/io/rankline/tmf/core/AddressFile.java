package io.rankline.tmf.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rankline.model.RemotePath;
import io.rankline.model.TraceException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Trace Compass opens only files, so a small one stands for each remote trace in a project. */
final class AddressFile {
  /** In place of a format, for the trace type. */
  static final String FORMAT = "remote";

  private static final String HEADER = "rankline-remote 1\n";
  private static final int MOST_BYTES = 8192;
  private static final int LONGEST_NAME = 60;

  private AddressFile() {}

  /** The file and its folder have the names that the project is to show. */
  static Path write(RemotePath address, Path parent) throws TraceException {
    Path folder = address.getParent();
    Path file =
        parent
            .resolve(UUID.nameUUIDFromBytes(address.toString().getBytes(UTF_8)).toString())
            .resolve(
                name(folder == null ? null : folder.getFileName()) + " on " + name(address.host()))
            .resolve(name(address.getFileName()));
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, HEADER + address);
    } catch (IOException fault) {
      throw TraceException.from(file, fault);
    }
  }

  /** The far side chooses the names, so they are made harmless. */
  private static String name(@Nullable Object wanted) {
    String name =
        (wanted == null ? "/" : wanted.toString()).replaceAll("^\\.|[^\\pL\\pN._ -]", "_");
    return name.substring(0, Math.min(name.length(), LONGEST_NAME));
  }

  static Optional<RemotePath> read(Path file) {
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file)) {
      String text = new String(in.readNBytes(MOST_BYTES), UTF_8);
      return text.startsWith(HEADER)
              && RemotePath.parse(text.substring(HEADER.length())) instanceof RemotePath address
          ? Optional.of(address)
          : Optional.empty();
    } catch (IOException | InvalidPathException foreign) {
      return Optional.empty();
    }
  }
}
