package io.rankline.formats.input;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import io.rankline.model.Problems;
import io.rankline.model.TraceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class TextInputTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private TextInput open(CharSequence text) throws IOException {
    Path file = Files.writeString(folder.newFile().toPath(), text);
    TraceReader.Output output = new PlainOutput(new Problems());
    return new TextInput(file, ByteSource.of(file, output), output);
  }

  @Test
  public void numbersOfEveryLengthReadAsTheyWerePrinted() throws IOException {
    Random random = new Random(1);
    long[] numbers = new long[30_000];
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = random.nextLong() % (long) Math.pow(10, 1 + random.nextInt(18));
      text.append(numbers[i]).append(i % 3 == 2 ? "\n" : random.nextBoolean() ? " " : "\t ");
    }
    try (TextInput in = open(text)) {
      for (int i = 0; i < numbers.length; i++) {
        assertTrue(i % 3 > 0 || in.nextLine());
        assertEquals(numbers[i], in.decimal());
      }
      assertFalse(in.nextLine());
    }
  }

  @Test
  public void wordsThatOnlyBeginLikeNumbersAreNone() throws IOException {
    for (String word :
        List.of(
            "", "-", "1x", "1,5", "1.5", ":", "/", "é", "1é", "12345678:", "1234567890123456789")) {
      try (TextInput in = open("0 " + word + " \n")) {
        assertTrue(in.nextLine());
        assertEquals(0, in.decimal());
        assertEquals(word, TextInput.NO_NUMBER, in.decimal());
      }
    }
  }

  @Test
  public void fractionsKeepTheirSignAndLoseWhatIsTooFine() throws IOException {
    try (TextInput in = open("-0.25 7. 1.00199999999999999999999 1e3")) {
      assertTrue(in.nextLine());
      assertEquals(-250, in.fixedPoint(1000));
      assertEquals(7000, in.fixedPoint(1000));
      assertEquals(1001, in.fixedPoint(1000));
      assertEquals(TextInput.NO_NUMBER, in.fixedPoint(1000));
    }
  }
}
