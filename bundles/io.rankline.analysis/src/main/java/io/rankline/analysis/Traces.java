package io.rankline.analysis;

import io.rankline.formats.Formats;
import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import io.rankline.store.IndexCache;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Finds and opens traces. A trace is indexed once, into a cache, and opens at once after that. */
public final class Traces {
  private static final long DEFAULT_CACHE_GIGABYTES = 20;

  private Traces() {}

  /** The id of the format, such as "otf2", if the path is a trace's main file or its folder. */
  public static Optional<String> formatOf(Path path) {
    try {
      return Optional.of(Formats.find(path).format().id());
    } catch (TraceException foreign) {
      return Optional.empty();
    }
  }

  /** The main file of the trace at a file or folder. The exception says why there is none. */
  public static Path mainFile(Path path) throws TraceException {
    return Formats.find(path).file();
  }

  /** Throws if one of some files that are to be replaced belongs to a trace, by whatever name. */
  public static void checkSpared(Path trace, List<Path> replaced) throws IOException {
    Destination.checkSpared(trace, replaced);
  }

  /** Whether {@link #open(Path)} would return without indexing. */
  public static boolean isIndexed(Path path) throws TraceException {
    return new Cache(defaultCacheFolder()).holds(path);
  }

  /** Opens the trace at a file or folder. */
  public static Trace open(Path path) throws TraceException {
    return open(path, Progress.NONE);
  }

  /** The same, with progress. Cancelling ends it in a {@code CancellationException}. */
  public static Trace open(Path path, Progress progress) throws TraceException {
    return open(path, defaultCacheFolder(), progress);
  }

  /** The same, with the index in another folder. */
  public static Trace open(Path path, Path cacheFolder, Progress progress) throws TraceException {
    Formats.Found found = Formats.find(path);
    return new IndexedTrace(
        found.file(), cache(cacheFolder).open(found.format(), found.file(), progress));
  }

  /** The folder that {@code RANKLINE_CACHE} names, or else one in the user's cache folder. */
  public static Path defaultCacheFolder() {
    return userFolder("RANKLINE_CACHE", "XDG_CACHE_HOME", ".cache", "Caches", "LOCALAPPDATA");
  }

  /**
   * The folder that {@code RANKLINE_CONFIG} names, or else one in the user's configuration folder.
   */
  public static Path defaultConfigFolder() {
    return userFolder(
        "RANKLINE_CONFIG", "XDG_CONFIG_HOME", ".config", "Application Support", "APPDATA");
  }

  private static Path userFolder(
      String ownVariable,
      String xdgVariable,
      String inHome,
      String inMacLibrary,
      String windowsVariable) {
    Optional<String> named = setting(ownVariable);
    if (named.isPresent()) {
      return Path.of(named.get());
    }
    String home = setting("HOME").orElse(System.getProperty("user.home"));
    String system = System.getProperty("os.name");
    Path usual =
        system.startsWith("Mac") ? Path.of(home, "Library", inMacLibrary) : Path.of(home, inHome);
    return setting(system.startsWith("Windows") ? windowsVariable : xdgVariable)
        .map(Path::of)
        .orElse(usual)
        .resolve("rankline");
  }

  static IndexCache cache(Path folder) throws TraceException {
    String gigabytes = setting("RANKLINE_CACHE_GB").orElse(Long.toString(DEFAULT_CACHE_GIGABYTES));
    try {
      return new IndexCache(folder, Integer.parseUnsignedInt(gigabytes.strip()) * 1_000_000_000L);
    } catch (NumberFormatException notANumber) {
      throw new TraceException(
          folder, "RANKLINE_CACHE_GB must be a whole number, not '" + gigabytes + "'");
    }
  }

  private static Optional<String> setting(String variable) {
    String value = System.getenv(variable);
    return value == null || value.isBlank() ? Optional.empty() : Optional.of(value);
  }
}
