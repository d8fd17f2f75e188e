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
    return of(new Slice(file, 0, Long.MAX_VALUE), output);
  }

  /** The same for a slice of a file. */
  static ByteSource of(Slice slice, TraceReader.Output output) throws IOException {
    Path file = slice.file();
    FileChannel channel = FileChannel.open(file);
    return new ByteSource() {
      private long position = slice.from();

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        int count = (int) Math.min(length, slice.to() - position);
        try {
          count =
              position < slice.to()
                  ? channel.read(ByteBuffer.wrap(into, offset, count), position)
                  : -1;
        } catch (IOException fault) {
          throw TraceException.from(file, fault);
        }
        position += Math.max(count, 0);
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
