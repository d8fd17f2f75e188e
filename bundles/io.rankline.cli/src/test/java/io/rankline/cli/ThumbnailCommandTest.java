package io.rankline.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.Rule;
import org.junit.Test;

public class ThumbnailCommandTest {
  private static final String FIVE_WIDE = "0:5,2\n1:1,2,3,1,1,\n2:1,4,4,1,1,\n";

  @Rule public final CommandLineFixture cli = new CommandLineFixture();

  @Test
  public void samplesTheWholeTraceOrAPartThroughItsClocks() throws IOException {
    Path trace = cli.trace("work");
    Path thumb = cli.path("out.thumb");
    assertEquals(0, cli.run("thumbnail", trace, "-o", thumb, "--width", 5).status());
    assertEquals(FIVE_WIDE, Files.readString(thumb));
    cli.run(
        "thumbnail",
        trace,
        "-o",
        thumb,
        "--width=4",
        "--from=10ms",
        "--to=90ms",
        "--ranks=1",
        "--offset=1=15ms");
    assertEquals("0:4,1\n2:0,2,4,4,\n", Files.readString(thumb));
  }

  @Test
  public void listsTheFunctionsOfAThumbByTheNamesOfTheTraceBesideIt() throws IOException {
    Path thumb = Files.writeString(cli.trace("work").resolveSibling("t.thumb"), FIVE_WIDE);
    assertEquals(
        "{\"id\":4,\"name\":\"MPI_Recv\",\"samples\":2,\"share\":0.2}",
        cli.run("thumbnail", thumb, "--json").json().getAsJsonArray("functions").get(1).toString());
    assertFalse("the trace needs no index for that", Files.exists(cli.path("cache")));
  }

  @Test
  public void drawsATraceAndItsThumbAlike() throws IOException {
    Path trace = cli.trace("work");
    Path thumb = trace.resolveSibling("t.thumb");
    cli.run("thumbnail", trace, "-o", thumb, "--width", 100);
    List<String> lines = Files.readAllLines(thumb);
    Files.write(thumb, List.of(lines.get(0), lines.get(2), lines.get(1)));
    BufferedImage ofTrace = draw(trace);
    BufferedImage ofThumb = draw(thumb);
    for (int x = 5; x < 100; x += 10) {
      assertEquals(ofTrace.getRGB(x, 8), ofThumb.getRGB(x, 8));
      assertEquals(ofTrace.getRGB(x, 24), ofThumb.getRGB(x, 24));
    }
    assertNotEquals("work and MPI_Recv", ofThumb.getRGB(30, 0), ofThumb.getRGB(30, 31));
    BufferedImage unnamed = draw(Files.move(thumb, cli.path("alone.thumb")));
    assertNotEquals(unnamed.getRGB(0, 0), unnamed.getRGB(10, 0));
    assertEquals(unnamed.getRGB(0, 0), unnamed.getRGB(99, 31));
  }

  private BufferedImage draw(Path input) throws IOException {
    Path png = cli.path("out.png");
    assertEquals(0, cli.run("thumbnail", input, "-o", png, "--width", 100).status());
    return ImageIO.read(png.toFile());
  }

  @Test
  public void refusesWrongUsageAndDamagedFiles() throws IOException {
    Path trace = cli.trace("work");
    Path cut = Files.writeString(cli.path("cut.thumb"), FIVE_WIDE.substring(0, 19));
    Path nowhere = cli.path("missing/out.thumb");
    cli.run("thumbnail", trace).assertOneLine(2, "-o FILE");
    cli.run("thumbnail", trace, "-o", cli.path("out.svg")).assertOneLine(2, ".thumb or .png");
    cli.run("thumbnail", trace, "-o", nowhere).assertOneLine(1, nowhere);
    cli.run("thumbnail", cut, "-o", cut).assertOneLine(2, "must end in .png");
    cli.run("thumbnail", cut, "--from", 1).assertOneLine(2, "--from needs a trace");
    cli.run("thumbnail", cut, "-o", cli.path("out.png"))
        .assertOneLine(1, cut, "after 1 of its 2 rows");
    assertFalse(Files.exists(cli.path("out.png")));
  }
}
