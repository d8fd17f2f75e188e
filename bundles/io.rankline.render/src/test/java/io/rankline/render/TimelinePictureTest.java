package io.rankline.render;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.model.Region;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.w3c.dom.NodeList;

/** A picture 300 pixels wide holds the plot alone, which makes its pixels easy to work out. */
public class TimelinePictureTest {
  private static final int WORK = Palette.of(Region.of(0, "work", "", null));
  private static final int WAIT = Palette.of(Region.of(0, "MPI_Wait", "", null));

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void callsStandWhereAndWhenTheyHappen() throws IOException {
    OtfWriter writer = new OtfWriter(2).call(0, "work", 0, 100).call(0, "MPI_Wait", 100, 300);
    try (Trace trace = open(writer.call(1, "work", 200, 300))) {
      BufferedImage whole = png(trace, trace.everything(), 300, 100);
      assertEquals(WORK, pixel(whole, 98, 5));
      assertEquals(WAIT, pixel(whole, 102, 5));
      assertEquals(Canvas.PAPER, pixel(whole, 198, 55));
      assertEquals(WORK, pixel(whole, 202, 55));

      BufferedImage zoomed = png(trace, new Selection(90_000, 120_000, List.of(0)), 300, 100);
      assertEquals(WORK, pixel(zoomed, 98, 90));
      assertEquals(WAIT, pixel(zoomed, 102, 90));
    }
  }

  /** Each pixel begins in the wait, so that a picture from samples would show nothing else. */
  @Test
  public void theAreaOfAColourIsItsTimeEvenIfTheProgramBeatsWithThePixels() throws IOException {
    OtfWriter writer = new OtfWriter(1);
    for (long time = 0; time < 3_000_000; time += 100) {
      writer.call(0, "MPI_Wait", time, time + 5).call(0, "work", time + 5, time + 100);
    }
    try (Trace trace = open(writer)) {
      assertEquals(
          0.05, part(png(trace, trace.everything(), 300, 103), TimelinePictureTest::isMpi), 0.012);
    }
  }

  @Test
  public void theAreaOfAColourIsItsTimeInRandomTraces() throws IOException {
    Random random = new Random(7);
    for (int round = 0; round < 10; round++) {
      OtfWriter writer = new OtfWriter(1);
      int longest = 1 << random.nextInt(4, 14);
      long time = 0;
      long waiting = 0;
      while (time < 200_000) {
        long work = random.nextInt(1, longest);
        long wait = random.nextInt(1, longest / 2);
        writer
            .call(0, "work", time, time + work)
            .call(0, "MPI_Wait", time + work, time + work + wait);
        time += work + wait;
        waiting += wait;
      }
      try (Trace trace = open(writer)) {
        double drawn = part(png(trace, trace.everything(), 300, 150), TimelinePictureTest::isMpi);
        assertEquals((double) waiting / time, drawn, 0.02);
      }
    }
  }

  @Test
  public void oneOddRankAmongThousandsGetsALabelledRow() throws Exception {
    OtfWriter writer = new OtfWriter(4096);
    for (int rank = 0; rank < 4096; rank++) {
      long busy = rank == 2777 ? 900 : 500 + rank % 3;
      writer.call(rank, "work", 0, busy).call(rank, "MPI_Wait", busy, 1000);
    }
    try (Trace trace = open(writer)) {
      BufferedImage image = png(trace, trace.everything(), 300, 200);
      int[] column = image.getRGB(250, 0, 1, 200, null, 0, 1);
      // A labelled outlier has 16 lines, of which the last is the gap beneath it.
      assertEquals(15, Arrays.stream(column).filter(color -> (color & 0xffffff) == WORK).count());
      List<String> texts = texts(write(trace, trace.everything(), PictureFormat.SVG, 1200, 700));
      assertTrue(texts.contains("Rank 2777"));
      assertTrue(
          texts
              .get(indexOfCaption(texts))
              .contains("4,096 timelines, about 7 to a line, 1 outlier"));
    }
  }

  @Test
  public void aLargeGroupIsNoOutlierAndHidesNone() throws Exception {
    OtfWriter writer = new OtfWriter(1000);
    for (int rank = 0; rank < 1000; rank++) {
      long busy = rank == 777 ? 990 : rank % 4 == 0 ? 500 : 300;
      writer.call(rank, "work", 0, busy).call(rank, "MPI_Wait", busy, 1000);
    }
    try (Trace trace = open(writer)) {
      assertEquals(
          List.of(777), FittedRows.outliers(trace, trace.everything(), new Box(0, 0, 500, 300)));
    }
  }

  @Test
  public void aMessageRunsFromItsSendToItsReceive() throws IOException {
    OtfWriter writer = new OtfWriter(2).call(0, "work", 0, 300).call(1, "work", 0, 300);
    try (Trace trace = open(writer.message(0, 20, 1, 70))) {
      BufferedImage image = png(trace, trace.everything(), 300, 100);
      // The rows' middles are at 23.5 and 73.5, so the arrow passes (30, 33.5).
      assertNotEquals(WORK, pixel(image, 30, 33));
      assertEquals(WORK, pixel(image, 60, 33));
    }
  }

  @Test
  public void denseMessagesLeaveTheStatesVisibleAndTheSvgSmall() throws Exception {
    OtfWriter writer = new OtfWriter(16);
    Random random = new Random(3);
    for (int rank = 0; rank < 16; rank++) {
      for (long time = 0; time < 200_000; time += 100) {
        long busy = time + random.nextInt(1, 99);
        writer.call(rank, "work", time, busy).call(rank, "MPI_Wait", busy, time + 100);
        writer.message(rank, busy, 15 - rank, time + 99);
      }
    }
    try (Trace trace = open(writer)) {
      BufferedImage image = png(trace, trace.everything(), 300, 160);
      double dark =
          part(image, color -> (color >> 16) + (color >> 8 & 0xff) + (color & 0xff) < 250);
      assertTrue("dark part " + dark, dark < 0.05);
      // The messages flow evenly, so their bundles must not line up at a few instants.
      long tenths =
          trace.arrows(trace.everything(), 64).arrows().stream()
              .map(arrow -> arrow.message().sendNanos() / 20_000_000)
              .distinct()
              .count();
      assertEquals(10, tenths);
      byte[] svg = write(trace, trace.everything(), PictureFormat.SVG, 2000, 800);
      assertTrue(svg.length + " bytes", svg.length < 500_000);
      List<String> texts = texts(svg);
      assertTrue(texts.get(indexOfCaption(texts)).contains("32,000 messages in "));
    }
  }

  @Test
  public void svgHoldsLabelsAxisAndLegendAsText() throws Exception {
    OtfWriter writer = new OtfWriter(1).call(0, "<script>&\u001b\uffff", 0, 750);
    try (Trace trace = open(writer.call(0, "MPI_Wait", 750, 1000))) {
      List<String> texts = texts(write(trace, trace.everything(), PictureFormat.SVG, 900, 300));
      List<String> expected =
          List.of(
              "run/t.otf",
              "Rank 0",
              "<script>&\ufffd\ufffd",
              "0.5 ms",
              "Computation",
              "75.0%",
              "MPI",
              "25.0%");
      assertTrue(texts.toString(), texts.containsAll(expected));
      assertFalse(texts.contains("OpenMP"));
    }
  }

  @Test
  public void everySizeAndRangeGivesAPictureOfThatSize() throws IOException {
    OtfWriter writer = new OtfWriter(40);
    for (int rank = 0; rank < 40; rank++) {
      writer
          .call(rank, rank % 13 == 0 ? "MPI_Wait" : "work", 0, 1000)
          .message(rank, 5, 39 - rank, 700);
    }
    Random random = new Random(5);
    try (Trace trace = open(writer)) {
      for (int round = 0; round < 60; round++) {
        int width = 1 + random.nextInt(1 << random.nextInt(11));
        int height = 1 + random.nextInt(1 << random.nextInt(10));
        long from = random.nextLong(-500_000, 1_500_000);
        List<Integer> rows = trace.everything().locations().subList(0, random.nextInt(41));
        Selection selection =
            new Selection(from, from + random.nextInt(1 << random.nextInt(24)), rows);
        BufferedImage image = png(trace, selection, width, height);
        assertEquals(List.of(width, height), List.of(image.getWidth(), image.getHeight()));
      }
    }
  }

  @Test
  public void aSidePastTheLimitIsRefusedWithTheLimit() throws IOException {
    try (Trace trace = open(new OtfWriter(1).call(0, "work", 0, 1000))) {
      Selection all = trace.everything();
      assertEquals(16_384, png(trace, all, 16_384, 1).getWidth());
      for (int[] size : new int[][] {{16_385, 1}, {1, 16_385}}) {
        assertEquals(
            "a picture has 1 to 16384 pixels a side",
            assertThrows(IllegalArgumentException.class, () -> png(trace, all, size[0], size[1]))
                .getMessage());
      }
    }
  }

  private Trace open(OtfWriter writer) throws IOException {
    return writer.open(folder.newFolder().toPath());
  }

  private static byte[] write(
      Trace trace, Selection selection, PictureFormat format, int width, int height)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new TimelinePicture(trace, selection).write(out, format, width, height);
    return out.toByteArray();
  }

  private static BufferedImage png(Trace trace, Selection selection, int width, int height)
      throws IOException {
    return ImageIO.read(
        new ByteArrayInputStream(write(trace, selection, PictureFormat.PNG, width, height)));
  }

  private static int pixel(BufferedImage image, int x, int y) {
    return image.getRGB(x, y) & 0xffffff;
  }

  private static boolean isMpi(int color) {
    return color >> 16 > (color & 0xff);
  }

  /** The part of the painted pixels that pass a test. */
  private static double part(BufferedImage image, IntPredicate test) {
    int[] painted =
        Arrays.stream(
                image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
            .map(color -> color & 0xffffff)
            .filter(color -> color != Canvas.PAPER)
            .toArray();
    return (double) Arrays.stream(painted).filter(test).count() / painted.length;
  }

  private static List<String> texts(byte[] svg) throws Exception {
    NodeList nodes =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(svg))
            .getElementsByTagName("text");
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < nodes.getLength(); i++) {
      texts.add(nodes.item(i).getTextContent());
    }
    return texts;
  }

  private static int indexOfCaption(List<String> texts) {
    return texts.indexOf("run/t.otf") + 1;
  }
}
