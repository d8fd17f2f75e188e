package io.rankline.cli;

import io.rankline.analysis.ClusterIndexing;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.commons.cli.Option;

/**
 * Submits the missing shares of an index as a job array for each stage, and the merge as a job that
 * depends on them. Slurm schedules and requeues; this only follows.
 */
final class SlurmJobs {
  static final String MERGE = "merge";

  /** Options that sbatch gets as they are. */
  static final List<Option> PASSED_ON =
      List.of(
          Arguments.valued("account", "NAME", "the account of the jobs"),
          Arguments.valued("partition", "NAME", "their partition"),
          Arguments.valued("time", "LIMIT", "the time limit of each, as sbatch takes it"),
          Arguments.valued("cpus-per-task", "N", "the cores of each task"));

  private static final long FIRST_PAUSE_MILLIS = 250;
  private static final long LONGEST_PAUSE_MILLIS = 20_000;

  private final ClusterIndexing indexing;
  private final ClusterIndexing.Tasks tasks;
  private final int count;
  private final Arguments arguments;
  private final Console console;
  private final Path notes;

  SlurmJobs(ClusterIndexing indexing, int count, Arguments arguments, Console console)
      throws IOException {
    this.indexing = indexing;
    this.count = count;
    this.arguments = arguments;
    this.console = console;
    tasks = indexing.by(count);
    notes = tasks.notes();
  }

  /** Submits the jobs, unless those of an earlier call are still there, and waits for the index. */
  void runToTheEnd() throws IOException, UsageException {
    Path list = notes.resolve("jobs");
    List<String> jobs = Files.exists(list) ? Files.readAllLines(list) : List.of();
    if (!allCanFinish(jobs)) {
      cancel(jobs);
      jobs = submit();
      Files.write(list, jobs);
    }
    console.note(
        "following the Slurm jobs " + String.join(", ", jobs) + "; they go on if you press Ctrl-C");
    try (ProgressBar bar = console.bar("Indexing on Slurm")) {
      for (long pause = FIRST_PAUSE_MILLIS;
          allCanFinish(jobs) && !indexing.isIndexed();
          pause += pause / 8) {
        bar.advance(tasks.fraction());
        pause = Math.min(pause, LONGEST_PAUSE_MILLIS);
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause));
      }
    }
    if (!indexing.isIndexed()) {
      throw new IOException(failure());
    }
  }

  private List<String> submit() throws IOException, UsageException {
    // The command comes as the script's arguments, so no shell ever reads a path.
    Path script = Files.writeString(notes.resolve("task"), "#!/bin/sh\nexec \"$@\"\n");
    List<String> jobs = new ArrayList<>();
    try {
      for (String stage : tasks.stages()) {
        String array =
            tasks.missing(stage).stream().map(String::valueOf).collect(Collectors.joining(","));
        if (!array.isEmpty()) {
          jobs.add(
              submit(
                  script,
                  stage,
                  jobs,
                  List.of("--array=" + array, "--output=" + stage + "-%a.log")));
        }
      }
      jobs.add(
          submit(script, MERGE, jobs, List.of("--cpus-per-task=1", "--output=" + MERGE + ".log")));
    } catch (IOException refused) {
      cancel(jobs);
      throw refused;
    }
    return jobs;
  }

  private String submit(Path script, String stage, List<String> before, List<String> own)
      throws IOException, UsageException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "sbatch",
                "--parsable",
                "--requeue",
                "--ntasks=1",
                "--job-name=rankline-" + stage,
                "--chdir=" + notes));
    for (Option option : PASSED_ON) {
      arguments
          .value(option.getLongOpt())
          .ifPresent(value -> command.add("--" + option.getLongOpt() + "=" + value));
    }
    if (!before.isEmpty()) {
      command.addAll(
          List.of("--dependency=afterok:" + String.join(":", before), "--kill-on-invalid-dep=yes"));
    }
    command.addAll(own);
    command.addAll(
        List.of(script.toString(), "env", "RANKLINE_CACHE=" + console.cache().toAbsolutePath()));
    command.addAll(List.of(System.getProperty("rankline.launcher", "rankline"), "index"));
    command.addAll(List.of("--stage=" + stage, "--tasks=" + count));
    arguments
        .value("into")
        .ifPresent(into -> command.add("--into=" + Path.of(into).toAbsolutePath()));
    command.add(arguments.trace().toAbsolutePath().toString());
    // It answers "id" or "id;cluster", after any notices of the site.
    return call(command).lines().reduce("", (_, last) -> last).split(";", -1)[0];
  }

  /**
   * Whether the merge, which is the last job, is still in the queue. Slurm drops it when a share
   * fails.
   */
  private static boolean allCanFinish(List<String> jobs) throws IOException {
    return !jobs.isEmpty()
        && call(List.of("squeue", "--noheader", "--me", "--name=rankline-" + MERGE, "--format=%i"))
            .lines()
            .anyMatch(jobs.getLast()::equals);
  }

  private static void cancel(List<String> jobs) throws IOException {
    List<String> queued =
        call(List.of("squeue", "--noheader", "--me", "--format=%F %j")).lines().toList();
    for (String job : jobs) {
      if (queued.stream().anyMatch(line -> line.startsWith(job + " rankline-"))) {
        call(List.of("scancel", job));
      }
    }
  }

  private String failure() throws IOException {
    String what = "the merge";
    Path log = notes.resolve(MERGE + ".log");
    for (String stage : tasks.stages()) {
      List<Integer> missing = tasks.missing(stage);
      if (!missing.isEmpty()) {
        what = missing.size() + " of " + count + " tasks in the stage '" + stage + "'";
        log = notes.resolve(stage + "-" + missing.get(0) + ".log");
        break;
      }
    }
    String words =
        Files.exists(log)
            ? new String(Files.readAllBytes(log), StandardCharsets.UTF_8).strip()
            : "";
    return what
        + " did not finish; the same command does only what is missing. "
        + log
        + (words.isEmpty()
            ? " is empty"
            : " ends: " + words.substring(words.lastIndexOf('\n') + 1));
  }

  private static String call(List<String> command) throws IOException {
    Process process;
    try {
      process = new ProcessBuilder(command).redirectErrorStream(true).start();
    } catch (IOException missing) {
      throw new IOException("--slurm needs " + command.get(0) + " on the PATH", missing);
    }
    String output =
        new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(command.get(0) + " failed: " + output.replace('\n', ' '));
    }
    return output;
  }
}
