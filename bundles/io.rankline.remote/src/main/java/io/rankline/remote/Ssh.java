package io.rankline.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rankline.analysis.Traces;
import io.rankline.analysis.settings.RemoteHosts;
import io.rankline.model.RemotePath;
import io.rankline.model.TraceException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * How the user's ssh is run. It asks for passwords itself: on the terminal, or by {@link Askpass}.
 *
 * @param command the program, and any options of the caller's
 * @param environment variables to add
 * @param program the path of Rankline on the far side, which overrides those of {@code hosts}
 * @param notes gets each line that ssh prints while it logs in, such as a second factor's choices
 */
public record Ssh(
    List<String> command,
    Map<String, String> environment,
    Optional<String> program,
    RemoteHosts hosts,
    Consumer<String> notes) {

  /** The status with which the script below says that it has found no Rankline. */
  static final int NOT_FOUND = 97;

  /**
   * All that the remote shell ever reads. It is the same for every trace, and means the same to sh,
   * csh and fish. The setting and the release follow as data, on standard input.
   */
  private static final String START =
      "sh -c 'IFS= read -r p; read -r v; case $p in"
          + " \"\") for p in \"$HOME/rankline-$v/rankline\" \"`command -v rankline`\""
          + " \"$HOME\"/rankline-*/rankline; do test -f \"$p\" && break; done;;"
          + " /*) ;; *) p=$HOME/$p;; esac; test -d \"$p\" && p=$p/rankline;"
          + " test -f \"$p\" || exit "
          + NOT_FOUND
          + "; exec \"$p\" serve'";

  /** No terminal, forwarding or command of the user's configuration; a dead link ends in 1 min. */
  private static final List<String> OPTIONS =
      List.of(
          "-T",
          "-x",
          "-oClearAllForwardings=yes",
          "-oRemoteCommand=none",
          "-oServerAliveInterval=15",
          "-oServerAliveCountMax=4");

  /** By {@code RANKLINE_SSH}, {@code RANKLINE_REMOTE_PROGRAM} and the user's settings. */
  public static Ssh standard() {
    return new Ssh(
        List.of(setting("RANKLINE_SSH").orElse("ssh")),
        Map.of(),
        setting("RANKLINE_REMOTE_PROGRAM"),
        new RemoteHosts(Traces.defaultConfigFolder()),
        _ -> {});
  }

  private static Optional<String> setting(String variable) {
    return Optional.ofNullable(System.getenv(variable)).filter(value -> !value.isBlank());
  }

  /** The same with other {@link #notes}. */
  public Ssh noting(Consumer<String> others) {
    return new Ssh(command, environment, program, hosts, others);
  }

  /** The same with another {@link #environment}. */
  public Ssh with(Map<String, String> variables) {
    return new Ssh(command, variables, program, hosts, notes);
  }

  /** Empty if the far side is to look for it. */
  String programOn(RemotePath address) throws TraceException {
    return program.isPresent() ? program.get() : hosts.program(address.host()).orElse("");
  }

  Process start(RemotePath address, String farProgram) throws TraceException {
    if (farProgram.chars().anyMatch(Character::isISOControl)) {
      throw new TraceException(address, "the path of Rankline there holds a control character");
    }
    List<String> words = new ArrayList<>(command);
    words.addAll(OPTIONS);
    if (!address.user().isEmpty()) {
      words.addAll(List.of("-l", address.user()));
    }
    if (address.port() != 0) {
      words.addAll(List.of("-p", Integer.toString(address.port())));
    }
    words.addAll(List.of("--", address.host(), START));
    ProcessBuilder builder = new ProcessBuilder(words);
    builder.environment().putAll(environment);
    try {
      Process ssh = builder.start();
      tell(ssh, farProgram.replaceFirst("^~/", "") + "\n" + Protocol.RELEASE + "\n");
      return ssh;
    } catch (IOException fault) {
      throw new TraceException(
          address,
          "cannot run "
              + command.get(0)
              + " ("
              + Objects.requireNonNullElse(fault.getCause(), fault).getMessage()
              + "); install OpenSSH's client, or name it in RANKLINE_SSH");
    }
  }

  private static void tell(Process ssh, String lines) {
    try {
      ssh.getOutputStream().write(lines.getBytes(UTF_8));
      ssh.getOutputStream().write(Protocol.greeting());
      ssh.getOutputStream().flush();
    } catch (IOException hasEnded) {
      // Its status and its messages say why.
      return;
    }
  }
}
