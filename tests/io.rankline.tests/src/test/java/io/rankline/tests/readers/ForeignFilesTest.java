package io.rankline.tests.readers;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Traces;
import io.rankline.tests.writers.AlogWriter;
import io.rankline.tests.writers.HpcWriter;
import io.rankline.tests.writers.Run;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.Rule;
import org.junit.Test;

/** No format claims a file that is no trace, and the refusal says what the file is. */
public class ForeignFilesTest {
  @Rule public final Workspace workspace = new Workspace();

  private void assertRefused(Path file, String words) {
    String message = workspace.refusal(file);
    assertTrue(message, message.contains(words));
  }

  @Test
  public void packedTracesAreNamedWithTheCommandThatUnpacksThem() throws IOException {
    Path log = new AlogWriter(0).write(new Run(1, 2, 3), workspace.folder());
    Path packed = workspace.folder().resolve("run.log");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      Files.copy(log, out);
    }
    assertRefused(packed, "is compressed with gzip; unpack it with `gunzip`");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(packed))) {
      out.putNextEntry(new ZipEntry("run.log"));
      Files.copy(log, out);
    }
    assertRefused(packed, "is a zip archive; unpack it with `unzip`");
    // An uncompressed tar archive holds the log's lines as they are, after a header.
    String header = "run.log" + "\0".repeat(250) + "ustar" + "\0".repeat(250);
    assertRefused(
        workspace.file("run", header + Files.readString(log)),
        "is a tar archive; unpack it with `tar -xf`");
  }

  @Test
  public void aFolderWithNothingButAnOldTarArchiveNamesIt() throws IOException {
    String numbers =
        "0000644\0" + "0000000\0".repeat(2) + "00000001750\0" + "05764321000\0" + "010123\0 ";
    Path archive = workspace.file("logs", "run.log" + "\0".repeat(93) + numbers + "\0".repeat(356));
    assertRefused(
        archive.getParent(), "no trace in a format that Rankline reads; logs is a tar archive");
  }

  @Test
  public void otherKnownFilesAreNamed() throws IOException {
    assertRefused(workspace.file("run.trf", "SDDFA\n/*\n \"run\" \"1\"\n*/ ;;\n"), "SDDF");
    assertRefused(workspace.file("run.trc", "\1\2\3"), "IBM's Visualization Tool");
    assertRefused(workspace.file("font.otf", "OTTO\0\11\0"), "OpenType");
    assertRefused(workspace.file("run.log", ""), "empty");
    assertRefused(
        Files.writeString(workspace.file("run.log", ""), "-3 0 0 2 0 0\n", StandardCharsets.UTF_16),
        "UTF-8");
  }

  @Test
  public void tablesOfNumbersAreNoLogs() throws IOException {
    Random random = new Random(6);
    Path file = workspace.file("table.log", "");
    for (int trial = 0; trial < 600; trial++) {
      StringBuilder table = new StringBuilder();
      int columns = 4 + random.nextInt(5);
      int first = trial % 2 == 0 ? 1 : -1 - random.nextInt(5);
      for (int row = 0, rows = 5 + random.nextInt(40); row < rows; row++) {
        // The first column counts, or else holds a class from 1 to 3.
        table.append(trial % 4 == 0 ? 1 + row % 3 : first + row);
        random
            .ints(columns - 1, 1, trial % 3 == 0 ? 10 : 1000)
            .forEach(value -> table.append(' ').append(value));
        table.append('\n');
      }
      assertEquals(
          table.toString(), Optional.empty(), Traces.formatOf(Files.writeString(file, table)));
    }
  }

  @Test
  public void anEntityInADatabaseIsNeverRead() throws IOException {
    Path secret = workspace.file("secret", "hidden");
    Path xml =
        new HpcWriter(HpcWriter.Layout.MERGED)
            .write(new Run(1, 1, 1), workspace.folder())
            .resolveSibling("experiment.xml");
    String entity = "[<!ENTITY x SYSTEM \"" + secret.toUri() + "\">";
    String end = "</HPCToolkitExperiment>";
    Files.writeString(
        xml, Files.readString(xml).replaceFirst("\\[", entity).replace(end, "&x;" + end));
    assertTrue(workspace.refusal(xml).contains("the XML is cut off or damaged"));
  }

  /** The server never answers, so a reader that asks it runs out of time. */
  @Test(timeout = 60_000)
  public void aDtdOnAServerIsNeverFetched() throws IOException {
    Path xml = new HpcWriter(HpcWriter.Layout.MERGED).write(new Run(1, 1, 1), workspace.folder());
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      String source = "SYSTEM \"http://127.0.0.1:" + server.getLocalPort() + "/dtd\"";
      String doctype = source + " [<!ENTITY % more " + source + "> %more;";
      Files.writeString(xml, Files.readString(xml).replaceFirst("\\[", doctype));
      assertEquals(List.of(), Facts.problems(workspace.open(xml)));
      server.setSoTimeout(1);
      assertThrows(SocketTimeoutException.class, server::accept);
    }
  }

  @Test
  public void zerosAndNoiseAreNoLogs() throws IOException {
    byte[] bytes = new byte[1 << 16];
    Path file = workspace.folder().resolve("run.clog");
    assertRefused(Files.write(file, bytes), "is no trace");
    new Random(7).nextBytes(bytes);
    assertRefused(Files.write(file, bytes), "is no trace");
  }
}
