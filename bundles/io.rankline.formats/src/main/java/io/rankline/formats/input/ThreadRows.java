package io.rankline.formats.input;

import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventSink;
import io.rankline.model.Location;
import io.rankline.model.Problems;
import io.rankline.model.TraceReader;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;

/** The locations of a file that lists its threads, and whose records name them by an id. */
public final class ThreadRows {
  private final Path file;
  private final DefinitionsBuilder definitions;
  private final IdTable ids;
  private final IntArrayList endpoints = new IntArrayList();
  private int lastRank;

  /** No rows yet. Messages call an id by {@code noun}. */
  public ThreadRows(Path file, String noun, DefinitionsBuilder definitions) {
    this.file = file;
    this.definitions = definitions;
    ids =
        new IdTable(
            noun,
            (id, name) ->
                definitions.addLocation(index ->
                    new Location(
                        id, name, name, "", Location.Kind.THREAD, index, 0, index, false)));
  }

  /** Adds the next row, and returns its index. The threads of a rank follow each other. */
  public int add(long id, int rank, String process, String name, String node, Location.Kind kind) {
    int index = endpoints.size();
    int endpoint = index > 0 && rank == lastRank ? endpoints.getInt(index - 1) : index;
    lastRank = rank;
    endpoints.add(endpoint);
    ids.put(id, index);
    return definitions.addLocation(
        new Location(id, name, process, node, kind, rank, index - endpoint, endpoint, true));
  }

  /** Lets one more id stand for a row. */
  public void alias(long id, int location) {
    ids.put(id, location);
  }

  /** The location of an id. One that is not listed gets a row at the end. */
  public int location(long id, Problems problems) {
    return ids.require(id, problems, file);
  }

  private int endpoint(int location) {
    return location < endpoints.size() ? endpoints.getInt(location) : location;
  }

  /** Records both ends of a message that is stored whole, at an offset that no other has. */
  public void message(
      TraceReader.Output output,
      int sender,
      long sendTicks,
      int receiver,
      long receiveTicks,
      long tag,
      long bytes,
      long offset) {
    output.sink(sender).send(sendTicks, endpoint(receiver), EventSink.PAIRED, tag, bytes, offset);
    output
        .sink(receiver)
        .receive(receiveTicks, endpoint(sender), EventSink.PAIRED, tag, bytes, offset);
  }
}
