package io.rankline.tests.readers;

import static org.junit.Assert.assertEquals;

import io.rankline.analysis.Shares;
import io.rankline.analysis.Thumbnail;
import io.rankline.analysis.Trace;
import io.rankline.model.RegionKind;
import io.rankline.render.Palette;
import io.rankline.render.PictureFormat;
import io.rankline.render.TimelinePicture;
import io.rankline.tests.writers.HpcContext;
import io.rankline.tests.writers.HpcWriter;
import io.rankline.tests.writers.HpcWriter.Line;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.Rule;
import org.junit.Test;

/** Pictures of sampled GPU streams, on which probing one instant for each pixel goes wrong. */
public class SampledPictureTest {
  private static final long EPOCH = 1_700_000_000_000_000_000L;
  private static final int HEIGHT = 100;

  @Rule public final Workspace workspace = new Workspace();

  /** A stream that is busy at the end of each period. */
  private Trace stream(int periods, long periodNanos, long busyNanos) throws IOException {
    HpcContext idle = HpcContext.root();
    int kernel = idle.call("main").line(1).call("<gpu kernel>").line(2).id();
    return workspace.open(
        new HpcWriter(HpcWriter.Layout.V4)
            .write(
                workspace.folder(),
                idle,
                List.of(new Line(0, 500)),
                out -> {
                  for (int i = 0; i < periods; i++) {
                    out.add(0, EPOCH + i * periodNanos, idle.id());
                    out.add(0, EPOCH + (i + 1) * periodNanos - busyNanos, kernel);
                  }
                  out.add(0, EPOCH + periods * periodNanos, idle.id());
                }));
  }

  private static BufferedImage picture(Trace trace, int width, int height) throws IOException {
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    new TimelinePicture(trace, trace.everything()).write(png, PictureFormat.PNG, width, height);
    return ImageIO.read(new ByteArrayInputStream(png.toByteArray()));
  }

  /** The GPU's colours have far more green than red. Idleness is grey, and paper white. */
  private static int greenness(int rgb) {
    return (rgb >> 8 & 0xff) - (rgb >> 16 & 0xff);
  }

  @Test
  public void aStreamThatIsIdleAtEachPixelsEdgeStillReadsAsBusy() throws IOException {
    Trace trace = stream(20_000, 1000, 950);
    for (int width : new int[] {40, 50, 1000}) {
      Thumbnail cells = trace.thumbnail(trace.everything(), width, 1);
      BufferedImage image = picture(trace, width, HEIGHT);
      for (int x = 0; x < width; x++) {
        assertEquals(0.95, Shares.of(cells.shares(0, x), RegionKind.GPU), 0.01);
        int busy = 0;
        int painted = 0;
        for (int y = 0; y < HEIGHT; y++) {
          boolean isIdle = image.getRGB(x, y) == (0xff000000 | Palette.of(RegionKind.IDLE));
          busy += greenness(image.getRGB(x, y)) > 30 ? 1 : 0;
          painted += isIdle || greenness(image.getRGB(x, y)) > 30 ? 1 : 0;
        }
        assertEquals(width + " wide, at " + x, 0.95, (double) busy / painted, 0.025);
      }
    }
  }

  @Test
  public void noBurstOfAMicrosecondVanishesFromAnHour() throws IOException {
    Trace trace = stream(7, 514_000_000_001L, 1000);
    for (int width : new int[] {40, 50, 1000}) {
      for (int height : new int[] {3, HEIGHT}) {
        BufferedImage image = picture(trace, width, height);
        List<Integer> tinted =
            IntStream.range(0, width)
                .filter(x ->
                    IntStream.range(0, height).anyMatch(y -> greenness(image.getRGB(x, y)) > 20))
                .boxed()
                .toList();
        List<Integer> bursts =
            IntStream.rangeClosed(1, 7).mapToObj(burst -> (burst * width - 1) / 7).toList();
        assertEquals(width + " by " + height, bursts, tinted);
      }
    }
  }
}
