package io.rankline.install;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.model.Region;
import io.rankline.render.Palette;
import java.awt.AWTException;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Installs the update site into a copy of plain Trace Compass, with p2's director. */
public class InstallTest {
  private static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
  private static final long PATIENCE_SECONDS = 180;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Path work;
  private Path product;
  private Path launcher;

  @Before
  public void copyTraceCompass() throws IOException {
    work = folder.getRoot().toPath();
    product = work.resolve("tracecompass");
    Path built =
        find(
                ROOT.resolve("tests/io.rankline.tracecompass/target/products"),
                "org.eclipse.equinox.launcher_")
            .get(0);
    Path original = built.getParent().getParent();
    try (Stream<Path> files = Files.walk(original)) {
      for (Path file : files.toList()) {
        Files.copy(file, product.resolve(original.relativize(file)));
      }
    }
    launcher = product.resolve(original.relativize(built));
    assertEquals(List.of(), installedPlugIns());
  }

  @Test
  public void installsAndPaintsATrace() throws Exception {
    assertEquals(0, install());

    Path answers =
        Files.writeString(
            work.resolve("answers.ini"),
            "org.eclipse.tracecompass.tmf.ui/SWITCH_TO_PERSPECTIVE=always\n");
    Path trace = ROOT.resolve("examples/heat/eztrace_log.otf2");
    Process workbench =
        start(
            "workspace",
            "-pluginCustomization",
            answers.toString(),
            "--cli",
            "--open",
            trace.toString());
    try {
      long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
      while (!(screenShows("diffuse") && screenShows("MPI_Allreduce"))) {
        assertTrue(output(), workbench.isAlive() && System.nanoTime() < deadline);
        Thread.sleep(500);
      }
    } finally {
      workbench.destroyForcibly().waitFor();
    }
    Path log = work.resolve("workspace/.metadata/.log");
    assertEquals("", Files.exists(log) ? Files.readString(log) : "");
  }

  @Test
  public void ourVersionsEndInTheTimeOfTheBuildSoThatItUpdatesAnEarlierOne() throws IOException {
    List<Path> ours =
        find(ROOT.resolve("releng/io.rankline.site/target/repository"), "io.rankline");
    assertNotEquals(List.of(), ours);
    for (Path jar : ours) {
      assertTrue(jar.toString(), jar.getFileName().toString().matches(".*\\.20\\d{10}\\.jar"));
    }
  }

  @Test
  public void refusesAReleaseThatIsTooOld() throws Exception {
    // No older release is at hand, so p2's record of what is installed is made to name one.
    for (Path profile : find(product.resolve("p2"), ".profile.gz")) {
      String units;
      try (InputStream in = new GZIPInputStream(Files.newInputStream(profile))) {
        units = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      }
      Matcher core =
          Pattern.compile(
                  "<unit id='org.eclipse.tracecompass.tmf.core' version='(\\d+\\.\\d+\\.\\d+)")
              .matcher(units);
      if (core.find()) {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(profile))) {
          out.write(units.replace(core.group(1), "6.1.0").getBytes(StandardCharsets.UTF_8));
        }
      }
    }

    assertNotEquals(0, install());

    assertTrue(
        output(),
        Pattern.compile(
                "Missing requirement: .*io.rankline.* requires .*tracecompass.tmf.\\w+ 6.2.0")
            .matcher(output())
            .find());
    assertEquals(List.of(), installedPlugIns());
  }

  private int install() throws IOException, InterruptedException {
    Path site = find(ROOT.resolve("releng/io.rankline.site/target"), ".zip").get(0);
    Process director =
        start(
            "director",
            "-application",
            "org.eclipse.equinox.p2.director",
            "-repository",
            "jar:" + site.toUri() + "!/",
            "-installIU",
            "io.rankline.feature.feature.group");
    try {
      assertTrue(output(), director.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS));
      return director.exitValue();
    } finally {
      director.destroyForcibly();
    }
  }

  private Process start(String workspace, String... arguments) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(
            List.of(java, "-Xmx1g", "-Duser.home=" + work, "-jar", launcher.toString()));
    command.addAll(List.of("-nosplash", "-data", work.resolve(workspace).toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("RANKLINE_CACHE", work.resolve("cache").toString());
    builder.environment().put("RANKLINE_CONFIG", work.resolve("config").toString());
    return builder.redirectOutput(work.resolve("output").toFile()).start();
  }

  private String output() throws IOException {
    return Files.readString(work.resolve("output"), StandardCharsets.ISO_8859_1);
  }

  /**
   * Whether a region's colour covers more of the screen than the legend and the profile give it.
   */
  private static boolean screenShows(String region) throws AWTException {
    int color = Palette.of(Region.of(0, region, "", null));
    Rectangle all = new Rectangle(Toolkit.getDefaultToolkit().getScreenSize());
    BufferedImage screen = new Robot().createScreenCapture(all);
    int[] pixels = screen.getRGB(0, 0, all.width, all.height, null, 0, all.width);
    return Arrays.stream(pixels).filter(pixel -> (pixel & 0xffffff) == color).count() > 5000;
  }

  private List<Path> installedPlugIns() throws IOException {
    return find(product.resolve("plugins"), "io.rankline");
  }

  private static List<Path> find(Path under, String inName) throws IOException {
    try (Stream<Path> files = Files.walk(under)) {
      return files.filter(file -> file.getFileName().toString().contains(inName)).toList();
    }
  }
}
