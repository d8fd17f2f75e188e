package io.rankline.tests.writers;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;

/**
 * Writes an OTF2 archive of MPI ranks, whose clock counts nanoseconds. Communicator 0 is the world,
 * and groups 0 and 1 are taken by it.
 */
public final class Otf2Archive implements Closeable {
  /** The paradigm of the user's code. */
  public static final int USER = 1;

  /** The paradigm of MPI. */
  public static final int MPI = 4;

  private final Path folder;
  private final ByteOrder order;
  private final int chunkBytes;
  private final Otf2File global;
  private final List<Otf2File> events = new ArrayList<>();
  private final List<Otf2File> locals = new ArrayList<>();
  private final Map<String, Integer> strings = new HashMap<>();

  /** Starts an archive in a folder. */
  public Otf2Archive(Path folder, int ranks, ByteOrder order, int chunkBytes) throws IOException {
    this.folder = folder;
    this.order = order;
    this.chunkBytes = chunkBytes;
    Path files = Files.createDirectories(folder.resolve("run"));
    global = new Otf2File(folder.resolve("run.def"), order, chunkBytes, false);
    global.begin(5, 1_000_000_000, 0, Long.MAX_VALUE, -1).end();
    global.begin(12, 0, string("host"), string("node"), -1).end();
    for (int rank = 0; rank < ranks; rank++) {
      events.add(new Otf2File(files.resolve(rank + ".evt"), order, chunkBytes, true));
      locals.add(new Otf2File(files.resolve(rank + ".def"), order, chunkBytes, false));
      global.begin(13, rank, string("Rank " + rank)).bytes(1).numbers(0, -1).end();
      // The number of events is not known yet. Readers must not trust it.
      global.begin(14, rank, string("Master thread")).bytes(1).numbers(2, rank).end();
    }
    long[] all = LongStream.range(0, ranks).toArray();
    global
        .begin(18, 0, string(""))
        .bytes(6)
        .numbers(ranks)
        .numbers(all)
        .bytes(4, MPI)
        .numbers(0)
        .end();
    group(1, all);
    global.begin(22, 0, string("MPI_COMM_WORLD"), 1, -1, 0).end();
  }

  /** The file to open. */
  public Path anchor() {
    return folder.resolve("run.otf2");
  }

  /** The file of global definitions. */
  public Otf2File global() {
    return global;
  }

  /** The file of a rank's own definitions. */
  public Otf2File local(int rank) {
    return locals.get(rank);
  }

  /** The file of a rank's events. */
  public Otf2File events(int rank) {
    return events.get(rank);
  }

  /** Defines one more thread of a rank, and returns the file of its events. */
  public Otf2File addThread(int rank) throws IOException {
    int id = events.size();
    events.add(new Otf2File(folder.resolve("run/" + id + ".evt"), order, chunkBytes, true));
    locals.add(new Otf2File(folder.resolve("run/" + id + ".def"), order, chunkBytes, false));
    global.begin(14, id, string("Worker")).bytes(1).numbers(2, rank).end();
    return events.get(id);
  }

  /** The id of a text. It may write a record, so call it before a definition is begun. */
  public int string(String text) throws IOException {
    if (strings.putIfAbsent(text, strings.size()) == null) {
      global.begin(10, strings.size() - 1).text(text).end();
    }
    return Objects.requireNonNull(strings.get(text));
  }

  /** Defines a function. */
  public void region(int id, String name, int paradigm) throws IOException {
    int text = string(name);
    global
        .begin(15, id, text, string(""))
        .bytes(0)
        .numbers(-1, 0, 0, text)
        .bytes(1, paradigm)
        .numbers(0)
        .end();
  }

  /** Defines the group of a communicator. */
  public void group(int id, long... ranks) throws IOException {
    global
        .begin(18, id, string(""))
        .bytes(4)
        .numbers(ranks.length)
        .numbers(ranks)
        .bytes(5, MPI)
        .numbers(0)
        .end();
  }

  @Override
  public void close() throws IOException {
    for (int rank = 0; rank < events.size(); rank++) {
      events.get(rank).close();
      locals.get(rank).close();
    }
    global.close();
    ByteBuffer anchor =
        ByteBuffer.allocate(128).order(order).put((byte) 3).put(Otf2File.mark(order));
    anchor
        .put("OTF2\0\3\2\3\0\2".getBytes(StandardCharsets.US_ASCII))
        .putLong(chunkBytes)
        .putLong(chunkBytes);
    anchor.put((byte) 1).put((byte) 1).putLong(events.size()).putLong(global.records());
    anchor
        .put("\0simulation\0\0".getBytes(StandardCharsets.US_ASCII))
        .putInt(0)
        .putLong(1)
        .putInt(0)
        .putInt(0);
    anchor.put(new byte[] {2, 1, 0});
    Files.write(anchor(), Arrays.copyOf(anchor.array(), anchor.position()));
  }
}
