package io.rankline.formats.input;

import io.rankline.model.TraceException;
import io.rankline.model.TraceReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** The bytes of a file, as they are or unpacked. */
public interface ByteSource extends Closeable {
  /** Reads up to {@code length} bytes, and returns how many, or -1 at the end. */
  int read(byte[] into, int offset, int length) throws IOException;

  /** Whether the source is known to end before its writer had finished. */
  default boolean isCutOff() {
    return false;
  }

  /** The bytes of a file as they are. Reports them to {@code output} as progress. */
  static ByteSource of(Path file, TraceReader.Output output) throws IOException {
    FileChannel channel = FileChannel.open(file);
    return new ByteSource() {
      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        int count;
        try {
          count = channel.read(ByteBuffer.wrap(into, offset, length));
        } catch (IOException fault) {
          throw TraceException.from(file, fault);
        }
        output.advance(Math.max(count, 0));
        return count;
      }

      @Override
      public void close() throws IOException {
        channel.close();
      }
    };
  }
}
