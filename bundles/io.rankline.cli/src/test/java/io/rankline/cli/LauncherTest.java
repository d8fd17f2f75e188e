package io.rankline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import io.rankline.cli.CommandLineFixture.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

/** Runs the real launcher in a checkout of its own, where scripts stand in for Java and Maven. */
public class LauncherTest {
  private static final String JAVA =
      """
      case $1 in
        -version) echo "openjdk version \\"$VERSION\\"" >&2 ;;
        --list-modules) echo jdk.compiler ;;
        -Drankline.handover=*) printf '\\0/a b.otf\\0' >"${1#*=}" ;;
        *) echo "$@" ;;
      esac
      """;
  private static final String MAVEN =
      """
      echo built >>builds
      sleep 0.1
      mkdir -p bundles/io.rankline.cli/target/lib
      cd bundles/io.rankline.cli/target && touch io.rankline.cli.jar lib/other.jar
      """;

  @Rule public final CommandLineFixture folder = new CommandLineFixture();
  private final Map<String, String> environment = new HashMap<>();

  @Before
  public void makeCheckout() throws IOException {
    script("jdk/bin/java", JAVA);
    script("jdk/bin/mvn", MAVEN);
    script("check out/releng/workbench", "printf '<%s>' \"$@\"");
    for (String file :
        List.of("pom.xml", "bundles/a/pom.xml", "bundles/a/bnd.bnd", "bundles/a/src/main/A.java")) {
      script("check out/" + file, "");
    }
    for (String file : List.of("rankline", "releng/build-cli.sh")) {
      Files.copy(Path.of("../..", file), folder.path("check out/" + file), COPY_ATTRIBUTES);
    }
    Files.createSymbolicLink(folder.path("link"), Path.of("check out/rankline"));
    environment.put("JAVA_HOME", folder.path("jdk").toString());
    environment.put("PATH", folder.path("jdk/bin") + ":" + System.getenv("PATH"));
    environment.put("VERSION", "25.0.1");
  }

  @Test
  public void buildsOnceEvenIfTwoStartTogetherAndAgainAfterAChange() throws IOException {
    Process first = start("info", "a");
    Process second = start("info", "b");
    assertTrue(finish(first).out().endsWith("io.rankline.cli.Main info a\n"));
    assertTrue(finish(second).out().endsWith("io.rankline.cli.Main info b\n"));
    assertEquals("", finish(start()).err());
    assertEquals(1, Files.readAllLines(folder.path("check out/builds")).size());

    Files.delete(folder.path("check out/bundles/a/src/main/A.java"));
    assertTrue(finish(start()).err().contains("building"));
    assertEquals(2, Files.readAllLines(folder.path("check out/builds")).size());
  }

  @Test
  public void theUsersOptionsComeLastAndTheirCollectorStandsAlone() throws IOException {
    environment.put("RANKLINE_JAVA_OPTS", "-Xmx256m -XX:+UseZGC");
    String command = finish(start()).out();
    assertTrue(command, command.contains(" -Xmx256m -XX:+UseZGC -cp "));
    assertFalse(command, command.contains("SerialGC"));
  }

  @Test
  public void openWithADisplayStartsTheWorkbench() throws IOException {
    environment.put("DISPLAY", ":0");
    assertEquals("</a b.otf>", finish(start("open", "a")).out());
  }

  @Test
  public void namesAnOldOrMissingJava() throws IOException {
    environment.put("VERSION", "1.8.0_392");
    finish(start()).assertOneLine(1, "is Java 8", "JDK 25");
    environment.put("JAVA_HOME", folder.path("gone").toString());
    finish(start()).assertOneLine(1, "JAVA_HOME", "gone");
  }

  @Test
  public void aFailedBuildNamesItsLogAndIsTriedAgain() throws IOException {
    script("jdk/bin/mvn", "exit 1");
    Answer failed = finish(start());
    assertEquals(1, failed.status());
    assertTrue(failed.err(), failed.err().contains("build.log"));
    script("jdk/bin/mvn", MAVEN);
    assertEquals(0, finish(start()).status());
  }

  private void script(String name, String body) throws IOException {
    Path file = folder.path(name);
    Files.createDirectories(file.getParent());
    assertTrue(Files.writeString(file, "#!/bin/sh\n" + body).toFile().setExecutable(true));
  }

  private Process start(String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(folder.path("link").toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder.start();
  }

  private static Answer finish(Process process) throws IOException {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Answer(process.onExit().join().exitValue(), out, err);
  }
}
