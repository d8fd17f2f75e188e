package io.rankline.formats.otf2;

import io.rankline.formats.input.IdCache;
import io.rankline.formats.input.IdTable;
import io.rankline.model.EventSink;
import io.rankline.model.Problems;
import io.rankline.model.SourceLocation;
import io.rankline.model.ValueType;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Turns the ids in one location's events into indices of the definitions. */
final class LocalIds {
  /** The counters that a metric record holds values for, and which of them count in doubles. */
  record Metric(int[] counters, boolean[] isDouble) {}

  private final Archive archive;
  private final GlobalDefinitions global;
  private final LocalDefinitions local;
  private final int location;
  private final Problems problems;
  private final Path file;
  private final IdCache regions;
  private final IdCache communicators;
  private final IdCache labels;
  private final IdCache attributes;
  private final Int2ObjectOpenHashMap<Metric> metrics = new Int2ObjectOpenHashMap<>();
  private final Int2ObjectOpenHashMap<Ranks.Side> sides = new Int2ObjectOpenHashMap<>();

  private Ranks.@Nullable Side lastSide;
  private int lastCommunicator;

  LocalIds(Archive archive, LocalDefinitions local, int location, Problems problems, Path file) {
    this.archive = archive;
    this.local = local;
    this.location = location;
    this.problems = problems;
    this.file = file;
    global = archive.global();
    regions = cache(archive.regions(), LocalDefinitions.REGION);
    communicators = cache(archive.ranks().ids(), LocalDefinitions.COMMUNICATOR);
    labels = new IdCache(64, id -> globalLabel(local.map(LocalDefinitions.STRING, id)));
    attributes =
        new IdCache(
            16,
            id ->
                globalLabel(
                    global.attributeNames.getOrDefault(
                        local.map(LocalDefinitions.ATTRIBUTE, id), -1)));
  }

  private IdCache cache(IdTable table, int kind) {
    return new IdCache(
        table.size(),
        id -> table.require(Integer.toUnsignedLong(local.map(kind, id)), problems, file));
  }

  private int globalLabel(int string) {
    return label(global.string(string));
  }

  Archive archive() {
    return archive;
  }

  Problems problems() {
    return problems;
  }

  IdCache regions() {
    return regions;
  }

  int label(String text) {
    return archive.definitions().label(text);
  }

  int string(int id) {
    return id == EventSink.UNKNOWN ? id : labels.get(id);
  }

  int attributeName(int id) {
    return attributes.get(id);
  }

  int parameterName(int id) {
    return globalLabel(
        global.parameterNames.getOrDefault(local.map(LocalDefinitions.PARAMETER, id), -1));
  }

  int location(long id) {
    return archive.places().index(local.map(LocalDefinitions.LOCATION, id));
  }

  int communicator(int id) {
    return id == EventSink.UNKNOWN ? id : communicators.get(id);
  }

  int sourceLine(int id) {
    SourceLocation source = global.source(local.map(LocalDefinitions.SOURCE_LINE, id));
    return source == null ? EventSink.UNKNOWN : label(source.toString());
  }

  int context(int id) {
    return archive.context(local.map(LocalDefinitions.CONTEXT, id));
  }

  int regionOfContext(int id) {
    GlobalDefinitions.Context context =
        global.contexts.get(local.map(LocalDefinitions.CONTEXT, id));
    return archive
        .regions()
        .require(Integer.toUnsignedLong(context == null ? -1 : context.region()), problems, file);
  }

  long global(int kind, long id) {
    return local.map(kind, id);
  }

  /** The communicator that the ranks of an RMA window count in. */
  int communicatorOfWindow(int window) {
    int id = global.windowComms.getOrDefault(local.map(LocalDefinitions.WINDOW, window), -1);
    return archive.ranks().ids().find(Integer.toUnsignedLong(id));
  }

  /** The location of a rank in the communicator with this index. */
  int member(int communicator, int rank) {
    Ranks.Side side = lastSide;
    return (side != null && communicator == lastCommunicator ? side : findSide(communicator))
        .location(rank, location);
  }

  private Ranks.Side findSide(int communicator) {
    Ranks.Side side = sides.get(communicator);
    if (side == null) {
      side = archive.ranks().peersOf(communicator, location);
      sides.put(communicator, side);
    }
    lastCommunicator = communicator;
    lastSide = side;
    return side;
  }

  /** The endpoint of a rank's process: any of its threads may send and receive. */
  int peer(int communicator, int rank) {
    return archive.places().endpoint(member(communicator, rank));
  }

  /** The metric class, or instance of one, with an id. Its records hold {@code count} values. */
  Metric metric(int id, int count) {
    Metric metric = metrics.get(id);
    if (metric == null || metric.counters().length < count) {
      metric = resolveMetric(local.map(LocalDefinitions.METRIC, id), count);
      metrics.put(id, metric);
    }
    return metric;
  }

  private Metric resolveMetric(int id, int count) {
    IntArrayList members = global.metricClasses.get(global.metricInstances.getOrDefault(id, id));
    Metric metric = new Metric(new int[count], new boolean[count]);
    for (int i = 0; i < count; i++) {
      boolean defined = members != null && i < members.size();
      // No member id has more than 32 bits, so a stand-in's id is its own.
      long member =
          members != null && defined
              ? Integer.toUnsignedLong(members.getInt(i))
              : (id + 1L) << 32 | i;
      metric.counters()[i] = archive.counters().require(member, problems, file);
      metric.isDouble()[i] =
          archive.definitions().counter(metric.counters()[i]).type() == ValueType.DOUBLE;
    }
    return metric;
  }
}
