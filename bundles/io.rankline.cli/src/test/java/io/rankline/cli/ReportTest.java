package io.rankline.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;

import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.Rule;
import org.junit.Test;

/** The report as a file, and in Chromium if that is on the PATH. */
public class ReportTest {
  private static final String MARKUP = "</script><b>";

  @Rule public final CommandLineFixture cli = new CommandLineFixture();

  private Path report(String region) throws IOException {
    Path page = cli.path("report.html");
    assertEquals(0, cli.run("report", cli.trace(region), "-o", page).status());
    return page;
  }

  @Test
  public void itHasTheFindingsAndRefersToNothingOutside() throws IOException {
    String page = Files.readString(report("work"));
    assertTrue(page.contains("Rank 0") && page.contains("Late sender") && page.contains("83.3%"));
    List<String> targets =
        Pattern.compile("(?:src|href)=\"([^\"]*)")
            .matcher(page)
            .results()
            .map(found -> found.group(1))
            .toList();
    assertTrue(targets.stream().filter(target -> target.startsWith("data:image")).count() >= 3);
    assertTrue(targets.stream().allMatch(to -> to.startsWith("data:") || to.startsWith("#")));
    assertFalse(page.contains(cli.getRoot().toString()));
  }

  @Test
  public void aNameOfMegabytesDoesNotSwellIt() throws IOException {
    assertTrue(Files.size(report("std::vector<".repeat(500_000))) < 500_000);
  }

  @Test(timeout = 180_000)
  public void aBrowserShowsMarkupInANameAsTextAndDrawsThePictures() throws Exception {
    Path page = report(MARKUP);
    Path picture = cli.path("page.png");
    String dom = browse(page, "--dump-dom", "--window-size=1100,1400", "--screenshot=" + picture);
    assertTrue(dom.contains(">&lt;/script&gt;&lt;b&gt;</td>"));
    assertFalse(dom.contains("<b>") || dom.contains("<script"));
    String log = Files.readString(cli.path("browser.log"), StandardCharsets.ISO_8859_1);
    assertFalse(log, log.contains("Content Security Policy"));
    // Only the timeline has large areas of MPI's orange.
    BufferedImage shown = ImageIO.read(picture.toFile());
    int[] pixels =
        shown.getRGB(0, 0, shown.getWidth(), shown.getHeight(), null, 0, shown.getWidth());
    assertTrue(
        Arrays.stream(pixels).filter(rgb -> (rgb >> 16 & 255) - (rgb & 255) > 80).count() > 5000);
  }

  private String browse(Path page, String... options) throws Exception {
    Optional<Path> chromium =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(folder -> Path.of(folder, "chromium"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue("there is no chromium on the PATH", chromium.isPresent());
    List<String> command =
        new ArrayList<>(
            List.of(
                chromium.get().toString(),
                "--headless",
                "--disable-gpu",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--enable-logging=stderr",
                "--user-data-dir=" + cli.path("browser")));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.addAll(List.of(options));
    command.add(page.toUri().toString());
    Process browser =
        new ProcessBuilder(command).redirectError(cli.path("browser.log").toFile()).start();
    String dom = new String(browser.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, browser.waitFor());
    return dom;
  }
}
