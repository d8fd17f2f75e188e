package io.rankline.formats.otf;

import io.rankline.formats.input.ByteSource;
import io.rankline.formats.input.TextInput;
import io.rankline.model.TraceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** One file of a stream, plain or compressed. */
record StreamFile(Path path, boolean compressed) {
  static String name(Path master, long stream, String ending) {
    String name = String.valueOf(master.getFileName());
    int dot = name.lastIndexOf('.');
    return (dot > 0 ? name.substring(0, dot) : name)
        + "."
        + Long.toHexString(stream)
        + "."
        + ending;
  }

  static Optional<StreamFile> find(Path master, long stream, String ending) {
    Path plain = master.resolveSibling(name(master, stream, ending));
    if (Files.isRegularFile(plain)) {
      return Optional.of(new StreamFile(plain, false));
    }
    Path packed = master.resolveSibling(name(master, stream, ending + ".z"));
    return Files.isRegularFile(packed)
        ? Optional.of(new StreamFile(packed, true))
        : Optional.empty();
  }

  TextInput open(TraceReader.Output output) throws IOException {
    ByteSource bytes = ByteSource.of(path, output);
    return new TextInput(path, compressed ? new ZlibSource(bytes) : bytes, output);
  }
}
