package io.rankline.formats;

import io.rankline.formats.alog.AlogFormat;
import io.rankline.formats.clog.ClogFormat;
import io.rankline.formats.clog2.Clog2Format;
import io.rankline.formats.hpctoolkit.HpcToolkitFormat;
import io.rankline.formats.otf.OtfFormat;
import io.rankline.formats.otf2.Otf2Format;
import io.rankline.formats.picl.PiclFormat;
import io.rankline.formats.slog.SlogFormat;
import io.rankline.formats.slog2.Slog2Format;
import io.rankline.model.RemotePath;
import io.rankline.model.TraceException;
import io.rankline.model.TraceFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The formats that Rankline reads, and how a path is found to hold one. */
public final class Formats {
  private static final List<TraceFormat> ALL =
      List.of(
          new Otf2Format(),
          new OtfFormat(),
          new Clog2Format(),
          new ClogFormat(),
          new Slog2Format(),
          new SlogFormat(),
          new HpcToolkitFormat(),
          new AlogFormat(),
          new PiclFormat());

  /** A trace: its main file, and the format that reads it. */
  public record Found(Path file, TraceFormat format) {}

  private Formats() {}

  /** The trace that a file is the main file of, or the one trace in a folder. */
  public static Found find(Path path) throws TraceException {
    if (path instanceof RemotePath remote) {
      throw new TraceException(path, remote.whyUnreadable());
    }
    try {
      if (Files.readAttributes(path, BasicFileAttributes.class).isDirectory()) {
        return findInFolder(path);
      }
      if (!Files.isRegularFile(path)) {
        throw new TraceException(path, "is a pipe or a device, not a file");
      }
      byte[] head = head(path);
      return recognise(path, head)
          .orElseThrow(() -> new TraceException(path, ForeignFiles.explain(path, head)));
    } catch (IOException fault) {
      throw TraceException.from(path, fault);
    }
  }

  private static Found findInFolder(Path folder) throws IOException {
    Map<Path, Found> traces = new TreeMap<>();
    TraceException noTrace = null;
    SortedMap<Path, String> foreign = new TreeMap<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path file : entries) {
        if (Files.isRegularFile(file) && Files.isReadable(file)) {
          try {
            byte[] head = head(file);
            recognise(file, head).ifPresent(found -> traces.put(found.file(), found));
            if (traces.isEmpty()) {
              ForeignFiles.byContent(head).ifPresent(what -> foreign.put(file, what));
            }
          } catch (TraceException stray) {
            noTrace = stray;
          }
        }
      }
    }
    if (traces.size() == 1) {
      return traces.values().iterator().next();
    }
    if (traces.isEmpty()) {
      String hint =
          foreign.isEmpty()
              ? ""
              : "; " + foreign.firstKey().getFileName() + " " + foreign.get(foreign.firstKey());
      throw noTrace != null
          ? noTrace
          : new TraceException(
              folder, "the folder holds no trace in a format that Rankline reads" + hint);
    }
    List<String> names =
        traces.keySet().stream().limit(5).map(file -> String.valueOf(file.getFileName())).toList();
    throw new TraceException(
        folder,
        "the folder holds "
            + traces.size()
            + " traces; name one: "
            + String.join(", ", names)
            + (traces.size() > names.size() ? ", ..." : ""));
  }

  private static Optional<Found> recognise(Path file, byte[] head) throws IOException {
    for (TraceFormat format : ALL) {
      if (format.recognises(file, head)) {
        return Optional.of(new Found(format.mainFile(file), format));
      }
    }
    return Optional.empty();
  }

  private static byte[] head(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(TraceFormat.HEAD_BYTES);
    }
  }
}
