package io.rankline.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.Rule;
import org.junit.Test;

/** Showing and clearing the cache, and doing without one. */
public class CacheCommandTest {
  @Rule public final CommandLineFixture cli = new CommandLineFixture();

  private Set<Path> listed(Object... words) {
    return cli.run(words).json().getAsJsonArray("indexes").asList().stream()
        .map(entry -> Path.of(entry.getAsJsonObject().get("trace").getAsString()))
        .collect(Collectors.toSet());
  }

  @Test
  public void listsAndClearsIndicesButNothingElse() throws IOException {
    assertEquals(Set.of(), listed("cache", "--json"));
    Path first = cli.trace("work").toRealPath();
    Path second = cli.trace("work").toRealPath();
    cli.run("index", first);
    cli.run("diagnose", second);
    Path usersOwn = Files.writeString(cli.path("cache/notes.rankline"), "mine");
    assertEquals(Set.of(first, second), listed("cache", "--json"));
    assertEquals(Set.of(second), listed("cache", "--json", "--clear", first.getParent()));
    assertEquals(Set.of(), listed("cache", "--json", "--clear"));
    assertTrue(Files.exists(usersOwn) && Files.exists(first));
  }

  @Test
  public void aCacheThatCannotBeWrittenCostsOnlyAWarning() throws IOException {
    Files.writeString(cli.path("cache"), "no folder");
    CommandLineFixture.Answer answer = cli.run("diagnose", cli.trace("work"), "--json");
    double waited = answer.json().getAsJsonObject("waiting_s").get("late_sender").getAsDouble();
    assertEquals(0.02, waited, 1e-9);
    assertTrue(answer.err(), answer.err().contains("RANKLINE_CACHE"));
  }
}
