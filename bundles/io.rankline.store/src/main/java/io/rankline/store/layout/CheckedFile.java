package io.rankline.store.layout;

import io.rankline.model.TraceException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/**
 * A small file with a checksum and the index's version before its content. Every command reads one,
 * so this does without reflection, which would double the start-up time.
 */
public final class CheckedFile {
  /**
   * Raise this when the index's layout changes, or what a reader or a diagnosis makes of a trace.
   */
  public static final long VERSION = 0x52414e4b_00000004L;

  private CheckedFile() {}

  /** Writes a new file. */
  public static void write(Path file, Consumer<Coder> content) throws IOException {
    try (Appender out = new Appender(file)) {
      out.putFixed(VERSION);
      content.accept(new Coder(out, null));
      long size = out.finish();
      try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
        long checksum = checksum(MappedFile.of(file, size));
        channel.write(
            ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(0, checksum));
      }
    }
  }

  /** A coder that reads the content; empty if the file is damaged or of another version. */
  public static Optional<Coder> read(Path file) throws IOException {
    long size = Files.size(file);
    if (size < 2 * Long.BYTES) {
      return Optional.empty();
    }
    MappedFile mapped = MappedFile.of(file, size);
    return mapped.fixed(Long.BYTES) == VERSION && mapped.fixed(0) == checksum(mapped)
        ? Optional.of(new Coder(null, new Decoder(mapped, 2 * Long.BYTES)))
        : Optional.empty();
  }

  /** The same for a file that must be sound. */
  public static Coder require(Path file) throws IOException {
    return read(file)
        .orElseThrow(
            () -> new TraceException(file, "is damaged; remove its folder, and index again"));
  }

  private static long checksum(MappedFile file) {
    CRC32C crc = new CRC32C();
    crc.update(file.window(0).duplicate().position(Long.BYTES));
    return crc.getValue();
  }
}
