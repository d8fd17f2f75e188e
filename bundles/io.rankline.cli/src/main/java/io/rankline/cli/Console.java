package io.rankline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rankline.analysis.Cache;
import io.rankline.analysis.Trace;
import io.rankline.analysis.Traces;
import io.rankline.model.Problem;
import io.rankline.model.RemotePath;
import io.rankline.model.TraceException;
import io.rankline.remote.RemoteTrace;
import io.rankline.remote.Ssh;
import io.rankline.render.Printable;
import io.rankline.render.Units;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The surroundings of a command.
 *
 * @param out for results
 * @param err for warnings, faults and progress
 * @param terminal whether {@code err} is a terminal
 * @param handover where there is a display: the file in which the launcher expects the traces that
 *     it is to start the workbench on
 */
record Console(Writer out, PrintStream err, boolean terminal, Path cache, @Nullable Path handover) {

  /** The JVM can tell neither of the two properties by itself, so the launcher sets them. */
  static Console ofProcess() {
    String handover = System.getProperty("rankline.handover");
    return new Console(
        new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8)),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        Boolean.getBoolean("rankline.terminal"),
        Traces.defaultCacheFolder(),
        handover == null ? null : Path.of(handover));
  }

  /** One line on stderr. */
  void note(String message) {
    err.print("rankline: " + Printable.of(message) + "\n");
  }

  /** Opens a trace, and warns of what is wrong with it. */
  Trace open(Path path) throws TraceException {
    Trace trace = openWithoutWarnings(path);
    warnOfProblems(trace);
    return trace;
  }

  /** For commands that list the problems among their results. */
  Trace openWithoutWarnings(Path path) throws TraceException {
    Trace trace;
    try (ProgressBar bar = bar("Indexing")) {
      if (path instanceof RemotePath address) {
        return RemoteTrace.open(address, Ssh.standard().noting(this::relay), bar).queries();
      }
      trace = Traces.open(path, cache, bar);
    }
    if (!(Files.isDirectory(cache) && Files.isWritable(cache)) && !new Cache(cache).holds(path)) {
      note("warning: " + cache + " cannot keep the index; name another folder in RANKLINE_CACHE");
    }
    return trace;
  }

  /** Someone at a terminal needs what ssh says beside its prompts. */
  private void relay(String line) {
    if (terminal) {
      err.print(Printable.of(line) + "\n");
    }
  }

  /** A progress bar, which only a terminal gets to see. */
  ProgressBar bar(String task) {
    return new ProgressBar(
        terminal ? err : new PrintStream(OutputStream.nullOutputStream(), false, UTF_8),
        task,
        System::nanoTime);
  }

  void warnOfProblems(Trace trace) {
    warnOfProblems(trace, "warning");
  }

  /** With other first words, which tell one trace's warnings from another's. */
  void warnOfProblems(Trace trace, String lead) {
    for (Problem problem : trace.info().problems()) {
      String count = Units.count(problem.count());
      String first = problem.count() == 1 ? "" : ", first";
      note(
          lead
              + ": "
              + problem.kind().description()
              + " ("
              + count
              + first
              + ": "
              + problem.firstPlace()
              + ")");
    }
  }
}
