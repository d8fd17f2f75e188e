package io.rankline.analysis;

import io.rankline.formats.Formats;
import io.rankline.model.TraceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The place of a converted trace, which gets all its files or none. */
final class Destination {
  private final Conversion conversion;
  private final Path input;
  private final Path output;

  Destination(Conversion conversion, Path input) {
    this.conversion = conversion;
    this.input = input;
    output = conversion.output();
  }

  /** The files of an earlier trace here, the main file first. Throws unless they may go. */
  List<Path> existing() throws IOException {
    List<Path> found = new ArrayList<>();
    if (Files.isDirectory(output)) {
      throw new TraceException(output, "is a folder");
    }
    if (Files.exists(output, LinkOption.NOFOLLOW_LINKS)) {
      found.add(output);
    }
    if (Files.isDirectory(folder())) {
      found.addAll(conversion.writer().companions(output));
    }
    if (!found.isEmpty()) {
      checkSpared(input, found);
    }
    if (!found.isEmpty() && !conversion.replaces()) {
      throw new TraceException(found.get(0), "exists, and is replaced only with --force");
    }
    return found;
  }

  static void checkSpared(Path input, List<Path> replaced) throws IOException {
    if (!Files.exists(input)) {
      return;
    }
    Set<Path> inputs = new HashSet<>();
    // A real path costs a system call for each of its names, and a trace may have 100,000 files.
    Map<Path, Path> realFolders = new HashMap<>();
    for (Path file : Formats.find(input).format().files(input)) {
      Path folder = file.toAbsolutePath().resolveSibling(".");
      if (Files.exists(file)) {
        if (!realFolders.containsKey(folder)) {
          realFolders.put(folder, folder.toRealPath());
        }
        // A link and the file that it leads to may lie in different folders.
        Path holder = Objects.requireNonNull(realFolders.get(folder));
        Path real =
            Files.isSymbolicLink(file) ? file.toRealPath() : holder.resolve(file.getFileName());
        inputs.addAll(List.of(real, real.resolveSibling(".").normalize(), holder));
      }
    }
    for (Path file : replaced) {
      if (Files.exists(file) && inputs.contains(file.toRealPath())) {
        throw new TraceException(file, "is part of the input, which is never written over");
      }
    }
  }

  private Path folder() {
    return Objects.requireNonNull(output.toAbsolutePath().getParent());
  }

  /** The nearest folder that exists, from which a rename reaches the output. */
  Path nearestFolder() throws TraceException {
    Path folder = folder();
    while (!Files.exists(folder)) {
      folder = Objects.requireNonNull(folder.getParent());
    }
    if (!Files.isDirectory(folder)) {
      throw new TraceException(folder, "is no folder");
    }
    return folder;
  }

  /**
   * Moves the files of a folder here, and those of an earlier trace away. The old main file goes
   * first and the new one comes last, so that no reader finds a mix. A fault undoes it all.
   */
  void publish(Path written, Scratch scratch) throws IOException {
    Path replaced = scratch.folder("old");
    List<Map.Entry<Path, Path>> moves = new ArrayList<>();
    for (Path file : existing()) {
      moves.add(Map.entry(file, replaced.resolve(file.getFileName())));
    }
    try (Stream<Path> files = Files.list(written)) {
      files
          .sorted(Comparator.comparing(file -> file.endsWith(output.getFileName())))
          .forEach(file -> moves.add(Map.entry(file, output.resolveSibling(file.getFileName()))));
    }
    Files.createDirectories(Files.exists(folder()) ? folder().toRealPath() : folder());
    scratch.draft().setPrecious(true);
    int done = 0;
    try {
      for (; done < moves.size(); done++) {
        Files.move(moves.get(done).getKey(), moves.get(done).getValue());
      }
    } catch (IOException fault) {
      while (done-- > 0) {
        Files.move(moves.get(done).getValue(), moves.get(done).getKey());
      }
      scratch.draft().setPrecious(false);
      throw fault;
    }
    scratch.draft().setPrecious(false);
  }
}
