package io.rankline.store;

import io.rankline.model.TraceException;
import io.rankline.store.build.Draft;
import io.rankline.store.build.Folders;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Folders of results that analyses keep inside an index, and that go when it goes. Each is built
 * beside its place and published by a rename, so it is there whole or not at all.
 */
public record Annex(Path index, IndexCache cache) {

  /** Each setting of the clocks has results of its own, which can be as large as the index. */
  private static final int KEPT_OF_A_KIND = 3;

  /** A folder to work in. Closing removes it, unless it has been published. */
  public final class Workspace implements Closeable {
    private final Draft draft;

    private Workspace(Draft draft) {
      this.draft = draft;
    }

    /** Where to write. */
    public Path folder() {
      return draft.folder();
    }

    /** Makes it the result of a kind and key, unless another process has been quicker. */
    public void publish(String kind, long key) throws IOException {
      if (!folder().startsWith(index)) {
        return;
      }
      Seal.putOn(folder());
      draft.publishAs(place(kind, key));
      List<File> kept = newestFirst(kind + "-");
      for (File old : kept.subList(Math.min(KEPT_OF_A_KIND, kept.size()), kept.size())) {
        Folders.removeTree(old.toPath());
      }
      cache.makeRoomFor(new CacheEntry(Objects.requireNonNull(index.getParent())));
    }

    @Override
    public void close() throws IOException {
      draft.close();
    }
  }

  /** Reads a result from its folder. */
  public interface Reader<T> {
    /** Fails if the folder is not as it was published. */
    T read(Path folder) throws IOException;
  }

  /** A result, if it has been published. One that cannot be read is removed. */
  public <T> Optional<T> read(String kind, long key, Reader<T> reader) throws IOException {
    Path place = place(kind, key);
    if (!Files.isDirectory(place)) {
      return Optional.empty();
    }
    try {
      if (!Seal.holds(place)) {
        throw new TraceException(place, "was changed");
      }
      return Optional.of(reader.read(place));
    } catch (IOException missingOrCut) {
      if (Files.isWritable(index)) {
        Folders.removeTree(place);
      }
      return Optional.empty();
    }
  }

  /** A new draft. Beside an index that is read-only or evicted, it is never published. */
  public Workspace draft() throws IOException {
    return new Workspace((Files.isWritable(index) ? new Draft(index) : new Draft()).sweeping());
  }

  private Path place(String kind, long key) {
    return index.resolve(kind + "-" + Long.toHexString(key));
  }

  private List<File> newestFirst(String prefix) {
    File[] found = index.toFile().listFiles((_, name) -> name.startsWith(prefix));
    return Arrays.stream(Objects.requireNonNullElse(found, new File[0]))
        .sorted(Comparator.comparingLong(File::lastModified).reversed())
        .toList();
  }
}
