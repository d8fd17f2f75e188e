package io.rankline.render;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Bin;
import io.rankline.analysis.MessageMatrix;
import io.rankline.analysis.MessageSizes;
import io.rankline.analysis.Traffic;
import io.rankline.model.Definitions;
import io.rankline.render.charts.Chart;
import io.rankline.render.charts.Histogram;
import io.rankline.render.charts.MatrixChart;
import io.rankline.render.charts.Measure;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.Test;

public class ChartsTest {
  private static final Look LOOK =
      Look.recorded(
          new Definitions(
              "test", 1, List.of(), List.of(), List.of(), List.of(), List.of(), List.of(),
              List.of(), Set.of(), Map.of()));

  private static List<MessageMatrix.Ranks> ranks(int count) {
    return IntStream.range(0, count)
        .mapToObj(rank -> new MessageMatrix.Ranks(rank, rank, List.of(rank)))
        .toList();
  }

  private static String svg(Chart<?> chart) throws IOException {
    Canvas canvas = PictureFormat.SVG.canvas(600, 300);
    chart.draw(canvas, new Box(0, 0, 600, 300), LOOK);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    canvas.write(out);
    return out.toString(StandardCharsets.UTF_8);
  }

  @Test
  public void aMatrixGivesItsFiguresAndNeverZeroForAnUnknownSize() throws IOException {
    Traffic sized = new Traffic(3, OptionalLong.of(1500), 1);
    Traffic unsized = new Traffic(2, OptionalLong.empty(), 1);
    MessageMatrix matrix =
        new MessageMatrix(
            ranks(2),
            ranks(2),
            List.of(new MessageMatrix.Cell(0, 1, sized), new MessageMatrix.Cell(1, 0, unsized)),
            unsized);

    String svg = svg(new MatrixChart(matrix, Measure.BYTES));

    assertTrue(
        svg, svg.contains(">1.50 kB<") && svg.contains(">unknown<") && !svg.contains(">0 B<"));
  }

  @Test
  public void oneMessageStaysInSightBesideAMillion() throws IOException {
    List<Bin> bins = List.of(new Bin(512, 1024, 1_000_000), new Bin(1024, 2048, 1));

    String svg = svg(Histogram.of(new MessageSizes(bins, 0)));

    assertTrue(svg, svg.contains("log scale") && svg.contains(">1 KiB<") && svg.contains(">1<"));
  }

  /** The canvas throws if anything leaves the page. */
  @Test
  public void atAnySizeAPixelOfTheMatrixHasAColourJustIfItsTooltipHasMessages() throws IOException {
    SplittableRandom random = new SplittableRandom(4);
    int coloured = 0;
    for (int round = 0; round < 60; round++) {
      int rows = random.nextInt(1, 40);
      int columns = random.nextInt(1, 40);
      List<MessageMatrix.Cell> cells = new ArrayList<>();
      for (int at = 0; at < rows * columns; at += random.nextInt(1, 5)) {
        Traffic traffic =
            new Traffic(1L << random.nextInt(20), OptionalLong.of(8), random.nextDouble(-1, 1));
        cells.add(new MessageMatrix.Cell(at / columns, at % columns, traffic));
      }
      MessageMatrix matrix =
          new MessageMatrix(ranks(rows), ranks(columns), cells, cells.get(0).traffic());
      Box page = new Box(0, 0, random.nextInt(1, 500), random.nextInt(1, 400));
      Canvas canvas = PictureFormat.PNG.canvas(page.width(), page.height());
      Chart.Spots<MatrixChart.Place> spots =
          new MatrixChart(matrix, Measure.values()[round % Measure.values().length])
              .draw(canvas, page, LOOK);
      ByteArrayOutputStream png = new ByteArrayOutputStream();
      canvas.write(png);
      BufferedImage image = ImageIO.read(new ByteArrayInputStream(png.toByteArray()));
      for (int probe = 0; probe < 50; probe++) {
        Chart.Spot<MatrixChart.Place> spot =
            spots.at(random.nextInt(page.width()), random.nextInt(page.height())).orElse(null);
        if (spot != null && Math.min(spot.box().width(), spot.box().height()) > 1) {
          int color = image.getRGB(spot.box().right() - 1, spot.box().bottom() - 1) & 0xffffff;
          assertEquals(spot.tip(), spot.tip().endsWith("No messages"), color == LOOK.paper());
          coloured += color == LOOK.paper() ? 0 : 1;
        }
      }
    }
    assertTrue(coloured > 100);
  }

  @Test
  public void quantitiesHaveFourDigitsAndAPrefix() {
    assertEquals(
        List.of("0", "0.25", "640", "1 k", "-1.235 M", "1.25 G", "1E-12"),
        DoubleStream.of(0, 0.25, 640, 999.99, -1_234_567, 1.25e9, 1e-12)
            .mapToObj(Units::quantity)
            .toList());
  }
}
