package io.rankline.store.layout;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Writes the bulk of a large file straight to the disk, on a thread of its own. Filling the page
 * cache costs more than decoding the trace where fresh memory is dear, as in virtual machines, and
 * pushes out the trace that is being read. A disk that cannot keep up is left to the cache.
 */
final class DiskStream implements Closeable {
  /** Offsets and lengths are multiples of this, which every disk's block size divides. */
  static final int ALIGNMENT = 1 << 16;

  private static final int BUFFER_BYTES = 1 << 21;

  /** Waiting for the disk may take this share of the time, after the first few moments. */
  private static final double PATIENCE = 0.1;

  private static final long GRACE_NANOS = 30_000_000;

  private final FileChannel channel;
  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private final long started = System.nanoTime();
  private ByteBuffer filling;
  private ByteBuffer writing;
  private Future<?> written = CompletableFuture.completedFuture(0);
  private long offset;
  private long waited;

  private DiskStream(FileChannel channel, long offset) {
    this.channel = channel;
    this.offset = offset;
    filling = buffer();
    writing = buffer();
  }

  /** A stream to an aligned offset of a file; null where the system has no direct writes. */
  static @Nullable DiskStream open(Path file, long offset) {
    try {
      OpenOption direct =
          (OpenOption)
              Class.forName(
                      "com.sun.nio.file.ExtendedOpenOption",
                      true,
                      ClassLoader.getPlatformClassLoader())
                  .getField("DIRECT")
                  .get(null);
      return ALIGNMENT % Files.getFileStore(file).getBlockSize() == 0
          ? new DiskStream(FileChannel.open(file, StandardOpenOption.WRITE, direct), offset)
          : null;
    } catch (ReflectiveOperationException
        | IOException
        | UnsupportedOperationException unsupported) {
      return null;
    }
  }

  private static ByteBuffer buffer() {
    return ByteBuffer.allocateDirect(BUFFER_BYTES + ALIGNMENT)
        .alignedSlice(ALIGNMENT)
        .limit(BUFFER_BYTES)
        .slice();
  }

  /** Takes an aligned number of bytes, and tells whether the disk has kept up so far. */
  boolean write(byte[] bytes, int count) throws IOException {
    for (int at = 0; at < count; ) {
      int piece = Math.min(count - at, filling.remaining());
      filling.put(bytes, at, piece);
      at += piece;
      if (!filling.hasRemaining()) {
        handOver();
      }
    }
    return waited < GRACE_NANOS + PATIENCE * (System.nanoTime() - started);
  }

  private void handOver() throws IOException {
    await();
    ByteBuffer full = filling.flip();
    long start = offset;
    offset += full.limit();
    filling = writing.clear();
    writing = full;
    written =
        thread.submit(() -> {
          while (full.hasRemaining()) {
            channel.write(full, start + full.position());
          }
          return start;
        });
  }

  private void await() throws IOException {
    long before = System.nanoTime();
    try {
      written.get();
    } catch (ExecutionException failed) {
      throw new IOException(Objects.requireNonNull(failed.getCause()).getMessage(), failed);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new ClosedByInterruptException();
    }
    waited += System.nanoTime() - before;
  }

  /** Waits until all that it has taken is in the file. */
  void finish() throws IOException {
    handOver();
    await();
  }

  @Override
  public void close() throws IOException {
    thread.shutdown();
    channel.close();
  }
}
