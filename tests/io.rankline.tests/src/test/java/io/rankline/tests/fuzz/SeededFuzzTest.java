package io.rankline.tests.fuzz;

import static org.junit.Assert.assertTrue;

import io.rankline.tests.readers.Workspace;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.Rule;
import org.junit.Test;

/** The fuzzer's targets under a few changes that are always the same. */
public class SeededFuzzTest {
  private static final int TRIALS = Integer.getInteger("rankline.trials", 6);
  private static final byte[] EXTREMES = {0, 1, 127, -128, -1, '0', '9', 'f', '-', '\n', '"'};

  @Rule public final Workspace workspace = new Workspace();

  @Test
  public void eachInputEndsInAResultOrAClearRefusal() throws IOException {
    Random random = new Random(Integer.getInteger("rankline.seed", 1));
    for (Target target : Targets.in(workspace.folder(), 1)) {
      assertTrue(target.name(), target.accepts(target.whole()));
      for (int trial = 0; trial < TRIALS; trial++) {
        try {
          target.accepts(changed(target.whole(), random));
        } catch (RuntimeException | AssertionError fault) {
          throw new AssertionError(target.name() + ", trial " + trial, fault);
        }
      }
    }
  }

  private static byte[] changed(byte[] whole, Random random) {
    byte[] bytes = whole.clone();
    for (int left = 1 + random.nextInt(4); left > 0 && bytes.length > 0; left--) {
      int at = random.nextInt(bytes.length);
      int length = Math.min(bytes.length - at, 1 + random.nextInt(9));
      switch (random.nextInt(4)) {
        case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
        case 1 -> Arrays.fill(bytes, at, at + length, EXTREMES[random.nextInt(EXTREMES.length)]);
        case 2 ->
            System.arraycopy(whole, random.nextInt(whole.length - length + 1), bytes, at, length);
        default -> bytes[at] = EXTREMES[random.nextInt(EXTREMES.length)];
      }
    }
    return bytes;
  }
}
