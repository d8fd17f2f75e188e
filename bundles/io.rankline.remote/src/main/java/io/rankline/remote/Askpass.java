package io.rankline.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Brings the questions of ssh to a program that has no terminal. It is an {@code SSH_ASKPASS}
 * script with two named pipes in a private folder, so no answer is ever stored. It needs POSIX.
 */
public final class Askpass implements AutoCloseable {
  private static final int LONGEST_QUESTION = 4096;

  /** A mere notice gets no answer. A sign before an answer tells an empty one from a refusal. */
  private static final String SCRIPT =
      """
      #!/bin/sh
      test "$SSH_ASKPASS_PROMPT" = none && exit
      printf '%s\\0' "$1" >"${0%/*}/question"
      IFS= read -r line <"${0%/*}/answer"
      case $line in
        +*) printf '%s\\n' "${line#+}" ;;
        *) exit 1 ;;
      esac
      """;

  private final Path folder;
  private final Function<String, Optional<String>> user;

  /** Open for writing too, so that opening never waits, and reading never finds an end. */
  private final RandomAccessFile questions;

  private final RandomAccessFile answers;
  private volatile boolean closed;

  /**
   * Keep it open while ssh logs in.
   *
   * @param parent a folder whose programs can be run
   * @param user answers a question, or refuses to; it is called on a thread of its own
   */
  public Askpass(Path parent, Function<String, Optional<String>> user) throws IOException {
    this.user = user;
    folder = Files.createTempDirectory(parent, "askpass").toAbsolutePath();
    try {
      fillFolder();
    } catch (IOException | RuntimeException fault) {
      removeFolder();
      throw fault;
    }
    questions = new RandomAccessFile(folder.resolve("question").toFile(), "rw");
    answers = new RandomAccessFile(folder.resolve("answer").toFile(), "rw");
    SshProcess.daemon("Questions of ssh", this::listen);
  }

  private void fillFolder() throws IOException {
    Files.writeString(folder.resolve("askpass"), SCRIPT);
    Files.setPosixFilePermissions(
        folder.resolve("askpass"), PosixFilePermissions.fromString("rwx------"));
    ProcessBuilder mkfifo = new ProcessBuilder("mkfifo", "-m", "600", "question", "answer");
    if (mkfifo.directory(folder.toFile()).start().onExit().join().exitValue() != 0) {
      throw new IOException(folder + ": cannot hold a named pipe");
    }
  }

  /** The variables that make ssh use it. */
  public Map<String, String> environment() {
    return Map.of(
        "SSH_ASKPASS", folder.resolve("askpass").toString(), "SSH_ASKPASS_REQUIRE", "force");
  }

  private void listen() {
    try (questions;
        answers) {
      ByteArrayOutputStream question = new ByteArrayOutputStream();
      while (!closed) {
        int next = questions.read();
        if (next > 0 && question.size() < LONGEST_QUESTION) {
          question.write(next);
        } else if (next == 0 && !closed) {
          Optional<String> answer = user.apply(question.toString(UTF_8));
          String line = answer.map(text -> "+" + text.lines().findFirst().orElse("")).orElse("");
          answers.write((line + "\n").getBytes(UTF_8));
          question.reset();
        }
      }
    } catch (IOException broken) {
      // With the pipes closed, the script fails, and ssh says that it could not log in.
      closed = true;
    }
  }

  @Override
  public void close() throws IOException {
    closed = true;
    try (RandomAccessFile waker = new RandomAccessFile(folder.resolve("question").toFile(), "rw")) {
      waker.write(0);
    }
    removeFolder();
  }

  private void removeFolder() throws IOException {
    for (String name : List.of("askpass", "question", "answer", "")) {
      Files.deleteIfExists(folder.resolve(name));
    }
  }
}
