package io.rankline.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rankline.model.RemotePath;
import io.rankline.model.TraceException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A running ssh, and in words why it has ended. */
final class SshProcess {
  private static final int SSH_FAILED = 255;
  private static final int LINES_KEPT = 2;
  private static final int LONGEST_LINE = 400;
  private static final long MILLIS_TO_END = 1000;

  private final String host;
  private final String program;
  private final Process process;
  private final Thread listener;
  private final Deque<String> lastLines = new ArrayDeque<>();
  private volatile boolean greeted;

  SshProcess(Ssh ssh, RemotePath address) throws TraceException {
    host = address.host();
    program = ssh.programOn(address);
    process = ssh.start(address, program);
    listener = daemon("Messages of ssh", () -> listen(ssh.notes()));
  }

  static Thread daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  InputStream input() {
    return process.getInputStream();
  }

  OutputStream output() {
    return process.getOutputStream();
  }

  private void listen(Consumer<String> notes) {
    StringBuilder line = new StringBuilder();
    try (Reader errors = new InputStreamReader(process.getErrorStream(), UTF_8)) {
      for (int next = errors.read(); next >= 0; next = errors.read()) {
        if (next == '\n') {
          keep(line.toString().strip(), notes);
          line.setLength(0);
        } else if (line.length() < LONGEST_LINE) {
          line.append(Character.isISOControl(next) ? ' ' : (char) next);
        }
      }
    } catch (IOException closed) {
      line.setLength(0);
    }
    keep(line.toString().strip(), notes);
  }

  private synchronized void keep(String line, Consumer<String> notes) {
    if (!line.isEmpty()) {
      lastLines.add(line);
      if (lastLines.size() > LINES_KEPT) {
        lastLines.remove();
      }
      if (!greeted) {
        notes.accept(line);
      }
    }
  }

  /** Waits for the far side to start, and refuses another Rankline than this one. */
  void greet() throws IOException {
    String[] theirs = Protocol.readGreeting(input());
    String release = theirs[1];
    boolean sameRelease =
        release.equals(Protocol.RELEASE)
            || release.equals(Protocol.NO_RELEASE)
            || Protocol.RELEASE.equals(Protocol.NO_RELEASE);
    if (!sameRelease || !theirs[0].equals(Protocol.SHAPE)) {
      String which = sameRelease ? "another build of Rankline " : "Rankline ";
      throw new IOException(
          host + " has " + which + release + ", and this is " + Protocol.RELEASE + remedy());
    }
    synchronized (this) {
      greeted = true;
      lastLines.clear();
    }
  }

  private static String remedy() {
    return "; unpack this release's command-line archive in your home folder there,"
        + " or name its launcher in RANKLINE_REMOTE_PROGRAM or hosts.json";
  }

  /** For when its output has ended. */
  String whyEnded() {
    int status = SSH_FAILED;
    try {
      if (process.waitFor(MILLIS_TO_END, TimeUnit.MILLISECONDS)) {
        status = process.exitValue();
      }
      listener.join(MILLIS_TO_END);
    } catch (InterruptedException hurried) {
      Thread.currentThread().interrupt();
    }
    String said;
    synchronized (this) {
      said = lastLines.isEmpty() ? "" : " (" + String.join(" / ", lastLines) + ")";
    }
    if (greeted) {
      return "the link to " + host + " was lost" + said;
    }
    if (status == Ssh.NOT_FOUND) {
      String where = program.isEmpty() ? "in the home folder or on the PATH" : "at " + program;
      return host + " has no Rankline " + where + remedy();
    }
    return (status == SSH_FAILED ? "ssh cannot log in to " : "Rankline does not start on ")
        + host
        + said;
  }

  /** The server ends with its input, and ssh with it, unless other sessions share its link. */
  void end() {
    if (!greeted) {
      kill();
      return;
    }
    // Closing waits for a write that a dead link holds up.
    daemon(
        "Ending ssh",
        () -> {
          try {
            output().close();
          } catch (IOException alreadyBroken) {
            kill();
          }
        });
  }

  void kill() {
    process.toHandle().destroy();
  }
}
