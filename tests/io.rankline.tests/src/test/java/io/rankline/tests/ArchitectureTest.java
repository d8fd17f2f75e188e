package io.rankline.tests;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Test;

/** Holds the bundles' sources to the table in docs/architecture.md. */
public class ArchitectureTest {
  private static final Path ROOT = Path.of("../..");
  private static final String PREFIX = "io.rankline.";

  private static Set<String> matches(String pattern, String text) {
    return Pattern.compile(pattern)
        .matcher(text)
        .results()
        .map(found -> found.group(1))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static String sources(String bundle) throws IOException {
    Path folder = ROOT.resolve("bundles").resolve(PREFIX + bundle).resolve("src");
    StringBuilder all = new StringBuilder();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.toList()) {
        if (file.toString().endsWith(".java") && !file.startsWith(folder.resolve("test"))) {
          all.append(Files.readString(file));
        }
      }
    }
    return all.toString();
  }

  private static List<String> bundles() throws IOException {
    try (Stream<Path> folders = Files.list(ROOT.resolve("bundles"))) {
      return folders
          .map(folder -> folder.getFileName().toString().substring(PREFIX.length()))
          .toList();
    }
  }

  @Test
  public void eachBundleImportsJustThoseThatThePageLists() throws IOException {
    String page = Files.readString(ROOT.resolve("docs/architecture.md"));
    Map<String, Set<String>> listed = new TreeMap<>();
    Pattern.compile("(?m)^\\| `([a-z.]+[a-z])` \\|[^|]*\\|([^|]*)\\|$")
        .matcher(page)
        .results()
        .forEach(row -> listed.put(row.group(1), matches("`([a-z.]+)`", row.group(2))));
    Map<String, Set<String>> imported = new TreeMap<>();
    for (String bundle : bundles()) {
      Set<String> others =
          matches("import (?:static )?io\\.rankline\\.((?:tmf\\.)?[a-z]+)", sources(bundle));
      others.remove(bundle);
      imported.put(bundle, others);
    }
    assertEquals(listed, imported);
  }

  @Test
  public void theCoreNeedsNoEclipseAndTheAnalysisModuleNoDisplay() throws IOException {
    for (String bundle : bundles()) {
      if (Files.exists(ROOT.resolve("bundles").resolve(PREFIX + bundle).resolve("bnd.bnd"))) {
        Set<String> projects = matches("import org\\.eclipse\\.(?!lsp4j)(\\w+)", sources(bundle));
        assertEquals(bundle, Set.of(), projects);
      }
    }
    assertFalse(sources("tmf.core").contains("import org.eclipse.swt"));
  }
}
