package io.rankline.formats.hpctoolkit;

import io.rankline.formats.input.ThreadRows;
import io.rankline.model.Definitions;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.Location;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import io.rankline.model.TraceFormat;
import io.rankline.model.TraceReader;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** An HPCToolkit database: a folder with a calling-context tree, whose file is the main one. */
public final class HpcToolkitFormat implements TraceFormat {
  private static final String META = "meta.db";
  private static final String EXPERIMENT = "experiment.xml";
  private static final String TRACES = "trace.db";
  private static final String PROFILES = "profile.db";
  private static final String MERGED = "experiment.mt";

  @Override
  public String id() {
    return "hpctoolkit";
  }

  @Override
  public boolean recognises(Path file, byte[] head) {
    return FileKind.of(head) != FileKind.FOREIGN;
  }

  @Override
  public Path mainFile(Path recognised) throws IOException {
    Path meta = recognised.resolveSibling(META);
    Path experiment = recognised.resolveSibling(EXPERIMENT);
    if (Files.exists(meta) && Files.exists(experiment)) {
      // While hpcprof changed its layout, it wrote both.
      return FileKind.of(recognised.resolveSibling(TRACES)) == FileKind.TRACES ? meta : experiment;
    }
    if (Files.exists(meta) || Files.exists(experiment)) {
      return Files.exists(meta) ? meta : experiment;
    }
    Path folder = folderOf(recognised);
    return switch (FileKind.of(recognised)) {
      case META, EXPERIMENT -> recognised;
      case RUN_TRACE, RUN_PROFILE ->
          throw new TraceException(
              folder,
              "holds raw HPCToolkit measurements, with no meta.db or experiment.xml;"
                  + " run hpcprof on this folder, and open the database that it writes");
      default ->
          throw new TraceException(
              folder, "is an HPCToolkit database that lacks its meta.db or experiment.xml");
    };
  }

  private static Path folderOf(Path file) {
    Path folder = file.getParent();
    return folder != null ? folder : Path.of(".");
  }

  @Override
  public List<Path> files(Path file) throws IOException {
    List<Path> files = runFiles(file);
    files.add(file);
    List.of(TRACES, PROFILES, MERGED).forEach(name -> files.add(file.resolveSibling(name)));
    return files;
  }

  private static List<Path> runFiles(Path main) throws IOException {
    List<Path> files = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folderOf(main), "*.hpctrace")) {
      entries.forEach(files::add);
    }
    Collections.sort(files);
    return files;
  }

  @Override
  public TraceReader open(Path file, Problems problems, Progress progress) throws IOException {
    FileKind kind = FileKind.of(file);
    if (kind != FileKind.META && kind != FileKind.EXPERIMENT) {
      throw new TraceException(file, 0, "the start of HPCToolkit's calling-context tree");
    }
    Experiment experiment = kind == FileKind.META ? MetaDb.read(file) : ExperimentXml.read(file);
    DefinitionsBuilder definitions = new DefinitionsBuilder(id());
    definitions.property("Title", experiment.title());
    definitions.ticksPerSecond(experiment.ticksPerSecond());
    definitions.unrecorded(Definitions.Unrecorded.CALLS);
    definitions.unrecorded(Definitions.Unrecorded.MESSAGES);
    Int2IntMap contexts = experiment.contexts().define(definitions);
    List<Timeline> timelines = timelines(file, kind == FileKind.EXPERIMENT, experiment, problems);
    return new TraceReader(
        definitions, addRows(timelines, contexts, new ThreadRows(file, "timeline", definitions)));
  }

  private static List<Timeline> timelines(
      Path main, boolean isXml, Experiment experiment, Problems problems) throws IOException {
    Path traces = main.resolveSibling(TRACES);
    if (Files.exists(traces)) {
      return new TraceDb(isXml, experiment.kindNames(), problems)
          .timelines(traces, main.resolveSibling(PROFILES));
    }
    if (isXml && Files.exists(main.resolveSibling(MERGED))) {
      return RunFiles.merged(main.resolveSibling(MERGED), problems);
    }
    List<Path> files = isXml ? runFiles(main) : List.of();
    if (files.isEmpty()) {
      throw new TraceException(
          main,
          "the database has no "
              + (isXml ? "trace.db, experiment.mt or .hpctrace files" : TRACES)
              + "; to record a trace beside the profile, run hpcrun with --trace");
    }
    return RunFiles.unmerged(files, problems);
  }

  /** A location's id is the position of its timeline in the database. */
  private static List<TraceReader.Part> addRows(
      List<Timeline> timelines, Int2IntMap contexts, ThreadRows rows) {
    List<Integer> order = new ArrayList<>();
    timelines.forEach(_ -> order.add(order.size()));
    order.sort(Comparator.comparing(index -> timelines.get(index).place(), Place.ROW_ORDER));
    List<TraceReader.Part> parts = new ArrayList<>();
    Place previous = null;
    int rank = -1;
    for (int index : order) {
      Place place = timelines.get(index).place();
      boolean ranked = place.rank() != Place.NO_RANK;
      if (previous == null || Place.compareProcesses(previous, place) != 0) {
        rank = ranked ? (int) place.rank() : rank + 1;
      }
      Location.Kind kind = place.isGpu() ? Location.Kind.GPU_STREAM : Location.Kind.THREAD;
      String process = (ranked ? "Rank " : "Process ") + rank;
      int location = rows.add(index, rank, process, place.name(), place.host(), kind);
      parts.add(timelines.get(index).part(location, contexts));
      previous = place;
    }
    return parts;
  }
}
