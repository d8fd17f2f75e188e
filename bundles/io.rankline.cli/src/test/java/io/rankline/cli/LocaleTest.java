package io.rankline.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import org.junit.After;
import org.junit.Rule;
import org.junit.Test;

/** Results do not depend on the locale or the time zone. */
public class LocaleTest {
  @Rule public final CommandLineFixture cli = new CommandLineFixture();

  private final Locale locale = Locale.getDefault();
  private final TimeZone zone = TimeZone.getDefault();

  @After
  public void moveBack() {
    Locale.setDefault(locale);
    TimeZone.setDefault(zone);
  }

  private static void moveTo(String language, String place) {
    Locale.setDefault(Locale.forLanguageTag(language));
    TimeZone.setDefault(TimeZone.getTimeZone(place));
  }

  /** What commands print and write, from an index that is built afresh. */
  private Map<String, String> results(Path trace) throws IOException {
    cli.run("cache", "--clear").printed();
    Map<String, String> results = new LinkedHashMap<>();
    for (String line :
        List.of(
            "info",
            "profile --from=0.005 --to=1.5MIN",
            "profile --by=rank --group=mpi --csv",
            "calltree --json",
            "messages --sizes",
            "events",
            "diagnose")) {
      results.put(line, cli.runLine(line, trace).printed());
    }
    Path out = cli.newFolder().toPath();
    cli.run("render", trace, "-o", out.resolve("t.svg")).printed();
    cli.run("report", trace, "-o", out.resolve("t.html")).printed();
    for (String name : List.of("t.alog", "t.slog", "t.json")) {
      cli.run("convert", trace, out.resolve(name)).printed();
    }
    for (String name : List.of("t.svg", "t.html", "t.alog", "t.slog", "t.json")) {
      results.put(name, Files.readString(out.resolve(name), StandardCharsets.ISO_8859_1));
    }
    return results;
  }

  /** Turkish has a decimal comma and a dotless i, and Egyptian Arabic has digits of its own. */
  @Test
  public void commandsPrintAndWriteTheSameEverywhere() throws IOException {
    Path trace = cli.trace("INIT");
    moveTo("en-US", "UTC");
    Map<String, String> expected = results(trace);
    for (String language : List.of("tr-TR", "ar-EG")) {
      moveTo(language, "Pacific/Kiritimati");
      results(trace)
          .forEach((name, text) -> assertEquals(language + " " + name, expected.get(name), text));
    }
  }

  @Test
  public void theCacheGivesItsDatesInUtc() throws IOException {
    moveTo("en-US", "Pacific/Kiritimati");
    cli.run("index", cli.trace("work")).printed();
    String used =
        cli.run("cache", "--json")
            .json()
            .getAsJsonArray("indexes")
            .get(0)
            .getAsJsonObject()
            .get("last_used")
            .getAsString();
    assertTrue(used, used.endsWith("Z"));
    assertEquals(used, 0, Duration.between(Instant.parse(used), Instant.now()).toHours());
  }
}
