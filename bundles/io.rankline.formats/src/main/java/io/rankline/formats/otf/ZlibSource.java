package io.rankline.formats.otf;

import io.rankline.formats.input.ByteSource;
import java.io.IOException;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * Inflates a stream that OTF's writer never finishes: a whole one ends in a full flush, where
 * {@code InflaterInputStream} would throw.
 */
final class ZlibSource implements ByteSource {
  private static final int FULL_FLUSH = 0x0000ffff;

  private final ByteSource packed;
  private final Inflater inflater = new Inflater();
  private final byte[] input = new byte[1 << 15];
  private int lastFourBytes;
  private boolean cutOff;

  ZlibSource(ByteSource packed) {
    this.packed = packed;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    try {
      while (!cutOff && !inflater.finished()) {
        int count = inflater.inflate(into, offset, length);
        if (count > 0) {
          return count;
        }
        if (!inflater.finished() && (!inflater.needsInput() || !feed())) {
          cutOff = lastFourBytes != FULL_FLUSH;
          break;
        }
      }
    } catch (DataFormatException damaged) {
      cutOff = true;
    }
    return -1;
  }

  private boolean feed() throws IOException {
    int count = packed.read(input, 0, input.length);
    for (int i = Math.max(0, count - Integer.BYTES); i < count; i++) {
      lastFourBytes = lastFourBytes << 8 | (input[i] & 0xff);
    }
    inflater.setInput(input, 0, Math.max(count, 0));
    return count >= 0;
  }

  @Override
  public boolean isCutOff() {
    return cutOff;
  }

  @Override
  public void close() throws IOException {
    inflater.end();
    packed.close();
  }
}
