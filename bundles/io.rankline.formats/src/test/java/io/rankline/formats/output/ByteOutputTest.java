package io.rankline.formats.output;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Numbers come out as the JDK writes them, also across the buffer's borders. */
public class ByteOutputTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void numbersOfEveryLengthEqualThoseOfTheJdk() throws IOException {
    Path file = folder.getRoot().toPath().resolve("numbers");
    StringBuilder expected = new StringBuilder();
    SplittableRandom random = new SplittableRandom(1);
    try (ByteOutput out = new ByteOutput(file)) {
      for (int i = 0; i < 40_000; i++) {
        long nearPower = (long) Math.pow(10, random.nextInt(19)) - random.nextInt(2);
        long value = i % 4 == 0 ? nearPower : random.nextLong() >> random.nextInt(64);
        out.decimal(value).put(' ').hex(value).put('\n');
        expected.append(value).append(' ').append(Long.toHexString(value)).append('\n');
      }
      out.patch(1, new byte[] {'x', 'y'});
      expected.replace(1, 3, "xy");
    }
    assertEquals(expected.toString(), Files.readString(file));
  }

  @Test
  public void aLongFileKeepsEachPatchThoughAnotherCoreWritesIt() throws IOException {
    Path file = folder.getRoot().toPath().resolve("long");
    ByteBuffer expected = ByteBuffer.allocate(40 << 20);
    SplittableRandom random = new SplittableRandom(1);
    try (ByteOutput out = new ByteOutput(file)) {
      while (expected.hasRemaining()) {
        long value = random.nextLong();
        out.bigEndian(value, Long.BYTES);
        expected.putLong(value);
        if (random.nextInt(50_000) == 0) {
          int at = Math.max(0, expected.position() - 1 - random.nextInt(2 << 20));
          out.patch(at, 7);
          expected.put(at, (byte) 7);
        }
      }
    }
    assertArrayEquals(expected.array(), Files.readAllBytes(file));
  }
}
