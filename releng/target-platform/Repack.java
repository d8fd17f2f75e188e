import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * Copies Debian's Trace Compass bundles, and makes them require libraries by the names that those
 * have on Maven Central. Arguments: the unpacked usr/share, and the folder to write.
 */
public final class Repack {
  private static final List<String> LIBRARIES = List.of("org.eclipse.swtchart", "swtchart");
  private static final List<String> BUNDLES =
      List.of(
          "common.core",
          "datastore.core",
          "segmentstore.core",
          "statesystem.core",
          "tmf.filter.parser",
          "tmf.core",
          "tmf.ui",
          "tmf.cli.core",
          "analysis.timing.core",
          "analysis.timing.ui",
          "analysis.profiling.core",
          "analysis.profiling.ui",
          "rcp.branding",
          "rcp.ui");

  public static void main(String[] arguments) throws IOException {
    Path share = Path.of(arguments[0]);
    Path out = Files.createDirectories(Path.of(arguments[1]));
    for (String library : LIBRARIES) {
      repack(share.resolve("java/" + library + ".jar"), out);
    }
    for (String bundle : BUNDLES) {
      repack(
          share.resolve("eclipse-tracecompass/plugins/org.eclipse.tracecompass." + bundle + ".jar"),
          out);
    }
  }

  private static void repack(Path jar, Path out) throws IOException {
    try (FileSystem copy =
        FileSystems.newFileSystem(Files.copy(jar, out.resolve(jar.getFileName())))) {
      Path file = copy.getPath(JarFile.MANIFEST_NAME);
      Manifest manifest;
      try (InputStream in = Files.newInputStream(file)) {
        manifest = new Manifest(in);
      }
      manifest
          .getMainAttributes()
          .computeIfPresent(
              new Attributes.Name("Require-Bundle"), (name, value) -> rename(value.toString()));
      try (OutputStream to = Files.newOutputStream(file)) {
        manifest.write(to);
      }
    }
  }

  private static String rename(String required) {
    String nameEnds = "(?=[;,]|$)";
    return required
        .replaceAll("(org\\.apache\\.commons\\.)(io|compress)" + nameEnds, "$1commons-$2")
        .replaceAll("org\\.apache\\.commons\\.lang" + nameEnds, "$03")
        // Only the XML editors and reading symbols from binaries need these two.
        .replaceAll(
            "org\\.eclipse\\.(wst\\.[\\w.]+|cdt\\.core)" + nameEnds, "$0;resolution:=optional");
  }
}
