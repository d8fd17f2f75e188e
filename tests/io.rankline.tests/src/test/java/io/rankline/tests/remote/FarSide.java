package io.rankline.tests.remote;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Trace;
import io.rankline.analysis.Traces;
import io.rankline.analysis.settings.RemoteHosts;
import io.rankline.model.Progress;
import io.rankline.model.RemotePath;
import io.rankline.remote.RemoteTrace;
import io.rankline.remote.Ssh;
import io.rankline.tests.writers.Run;
import io.rankline.tests.writers.TraceWriters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.rules.TemporaryFolder;

/**
 * A host that shares this machine's files. Under releng/test-cluster it is a real sshd with the
 * command-line archive, and otherwise a script that runs the remote command here.
 */
final class FarSide extends TemporaryFolder {
  static final Path EXAMPLE = Path.of("../../examples/heat").toAbsolutePath().normalize();
  static final Optional<String> REAL_SSH =
      Optional.ofNullable(System.getProperty("rankline.test.ssh"));

  /** Runs the command line that is under test. */
  static final List<String> RANKLINE =
      List.of(
          Path.of(System.getProperty("java.home"), "bin", "java").toString(),
          "-XX:TieredStopAtLevel=1",
          "-cp",
          System.getProperty("java.class.path"),
          "io.rankline.cli.Main");

  @Override
  protected void before() throws Throwable {
    super.before();
    script("home/rankline-0/rankline", "exec '" + String.join("' '", RANKLINE) + "' \"$@\"");
    String standIn =
        "for last; do :; done; unset RANKLINE_CACHE XDG_CACHE_HOME\n"
            + ("HOME='" + path("home") + "' exec sh -c \"exec $last\"");
    script(
        "ssh",
        ("echo $$ >'" + path("pid") + "'\n")
            + REAL_SSH.map(ssh -> "exec '" + ssh + "' \"$@\"").orElse(standIn));
  }

  Path path(String name) {
    return getRoot().toPath().resolve(name);
  }

  Path script(String name, String body) throws IOException {
    Files.createDirectories(path(name).getParent());
    assertTrue(Files.writeString(path(name), "#!/bin/sh\n" + body).toFile().setExecutable(true));
    return path(name);
  }

  Ssh ssh() {
    return new Ssh(
        List.of(path("ssh").toString()),
        Map.of(),
        Optional.empty(),
        new RemoteHosts(path("config")),
        _ -> {});
  }

  static RemotePath address(Path file) {
    return new RemotePath("", "cluster", 0, file.toString());
  }

  RemoteTrace open(Path file) throws IOException {
    return RemoteTrace.open(address(file), ssh(), Progress.NONE);
  }

  Trace openHere(Path file) throws IOException {
    return Traces.open(file, path("cache"), Progress.NONE);
  }

  Path write(String format, Run run) throws IOException {
    return TraceWriters.usual().stream()
        .filter(writer -> writer.format().equals(format))
        .findFirst()
        .orElseThrow()
        .write(run, newFolder().toPath());
  }

  /** Signals the ssh that was started last. */
  void signalSsh(String signal) throws IOException {
    String command = "kill -" + signal + " " + Files.readString(path("pid")).strip();
    assertEquals(0, new ProcessBuilder("sh", "-c", command).start().onExit().join().exitValue());
  }
}
