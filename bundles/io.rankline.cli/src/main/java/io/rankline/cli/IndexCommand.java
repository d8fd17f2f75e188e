package io.rankline.cli;

import io.rankline.analysis.ClusterIndexing;
import io.rankline.analysis.Trace;
import io.rankline.analysis.TraceInfo;
import io.rankline.cli.Column.Type;
import io.rankline.model.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;

/** Builds a trace's index ahead of its use, alone or with other tasks. */
final class IndexCommand implements Command {
  /** A task of this size is done in about a minute. */
  private static final long BYTES_PER_TASK = 32L << 30;

  private static final int USUAL_MOST_TASKS = 256;

  @Override
  public String name() {
    return "index";
  }

  @Override
  public String summary() {
    return "Build a trace's index, unless it is there";
  }

  @Override
  public String details() {
    return """
    Every command does this when it first meets a trace. Call it at the end of a
    batch job, and the trace opens at once afterwards.

    Under srun or mpirun, the tasks share the work. With --slurm, it submits the
    work as jobs, and follows them. After a failure, the same command does only the
    shares that are missing.

    Examples:
      rankline index run/traces.otf2
      srun rankline index run
      rankline index run --slurm --account p123 --time 30 --into $PROJECT/indices
    """;
  }

  @Override
  public Options options() {
    Options options =
        new Options()
            .addOption(
                Arguments.valued("into", "FOLDER", "keep the index there, for all who may read it"))
            .addOption(Arguments.flag("slurm", "submit the work as Slurm jobs"))
            .addOption(Arguments.valued("tasks", "N", "the number of shares (one for each 32 GB)"));
    SlurmJobs.PASSED_ON.forEach(options::addOption);
    options.addOption(
        Arguments.valued("stage", "NAME", "do one stage only, as a submitted job does"));
    return OutputFormat.addTo(options);
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException, UsageException {
    OutputFormat format = OutputFormat.of(arguments);
    Optional<TaskNumber> launched = TaskNumber.of(System.getenv());
    for (Option option : SlurmJobs.PASSED_ON) {
      arguments.needs(option.getLongOpt(), "slurm");
    }
    arguments.needs("stage", "tasks");
    if (!arguments.has("stage")) {
      arguments.needs("tasks", "slurm");
    }
    if (launched.isPresent()
        || arguments.has("into")
        || arguments.has("tasks")
        || arguments.has("slurm")) {
      Path into = arguments.value("into").map(Path::of).orElse(null);
      ClusterIndexing indexing = ClusterIndexing.of(arguments.trace(), console.cache(), into);
      if (!indexing.isIndexed()) {
        share(indexing, launched, arguments, console);
      }
      if (arguments.has("stage") || launched.filter(task -> task.number() > 0).isPresent()) {
        return;
      }
      try (ProgressBar bar = console.bar("Indexing")) {
        indexing.finish(bar);
      }
    }
    try (Trace trace = console.open(arguments.trace())) {
      TraceInfo info = trace.info();
      Result result =
          new Result()
              .fact("file", "Trace", Type.TEXT, info.file())
              .fact("events", "Events", Type.COUNT, info.events())
              .fact("index_bytes", "Index", Type.BYTES, info.indexBytes());
      format.print(result, console.out());
    }
  }

  private static void share(
      ClusterIndexing indexing, Optional<TaskNumber> launched, Arguments arguments, Console console)
      throws IOException, UsageException {
    OptionalInt asked = arguments.number("tasks", ClusterIndexing.MOST_TASKS);
    if (arguments.has("stage")) {
      runStage(indexing.by(asked.orElseThrow()), asked.orElseThrow(), arguments);
    } else if (arguments.has("slurm")) {
      int count =
          asked.orElse(
              (int) Math.min(USUAL_MOST_TASKS, 1 + indexing.traceBytes() / BYTES_PER_TASK));
      new SlurmJobs(indexing, count, arguments, console).runToTheEnd();
    } else if (launched.isPresent() && launched.get().number() < ClusterIndexing.MOST_TASKS) {
      TaskNumber task = launched.get();
      ClusterIndexing.Tasks tasks = indexing.by(Math.min(task.count(), ClusterIndexing.MOST_TASKS));
      for (String stage : tasks.stages()) {
        tasks.run(stage, task.number(), Progress.NONE);
      }
      if (task.number() == 0) {
        tasks.merge(Progress.NONE);
      }
    }
  }

  private static void runStage(ClusterIndexing.Tasks tasks, int count, Arguments arguments)
      throws IOException, UsageException {
    List<String> stages = new ArrayList<>(tasks.stages());
    stages.add(SlurmJobs.MERGE);
    String stage = arguments.choice("stage", stages);
    if (stage.equals(SlurmJobs.MERGE)) {
      tasks.merge(Progress.NONE);
      return;
    }
    String number = System.getenv().getOrDefault("SLURM_ARRAY_TASK_ID", "");
    if (!number.matches("\\d{1,9}") || Integer.parseInt(number) >= count) {
      throw new UsageException("--stage needs a SLURM_ARRAY_TASK_ID from 0 to " + (count - 1));
    }
    tasks.run(stage, Integer.parseInt(number), Progress.NONE);
  }
}
