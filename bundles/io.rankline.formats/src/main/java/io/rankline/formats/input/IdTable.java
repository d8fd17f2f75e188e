package io.rankline.formats.input;

import io.rankline.model.Communicator;
import io.rankline.model.Counter;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventSink;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.model.Region;
import io.rankline.model.ValueType;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The indices of the definitions of one kind, by the trace's own ids. An id that records use but
 * nothing defines gets a stand-in, so that its records are kept. Any thread may ask.
 */
public final class IdTable {
  private final String noun;
  private final StandIn standIn;
  private final Long2IntOpenHashMap defined = new Long2IntOpenHashMap();
  private final Map<Long, Integer> standIns = new ConcurrentHashMap<>();

  /** Makes the definition for an undefined id. */
  public interface StandIn {
    /** Adds a definition of this name, such as "region 7", and returns its index. */
    int add(long id, String name);
  }

  /** A table of things that messages call by {@code noun}. */
  public IdTable(String noun, StandIn standIn) {
    this.noun = noun;
    this.standIn = standIn;
    defined.defaultReturnValue(EventSink.UNKNOWN);
  }

  /** A table of regions. */
  public static IdTable ofRegions(DefinitionsBuilder definitions) {
    return new IdTable(
        "region", (id, name) -> definitions.addRegion(Region.of(id, name, "", null)));
  }

  /** A table of communicators. */
  public static IdTable ofCommunicators(DefinitionsBuilder definitions) {
    return new IdTable(
        "communicator",
        (id, name) ->
            definitions.addCommunicator(new Communicator(id, name, List.of(), List.of())));
  }

  /** A table of counters. */
  public static IdTable ofCounters(DefinitionsBuilder definitions) {
    return new IdTable(
        "counter",
        (id, name) ->
            definitions.addCounter(
                new Counter(id, name, "", false, Counter.Scope.POINT, ValueType.UNSIGNED, 1)));
  }

  /** Defines an id. All definitions come before the parts are read. */
  public void put(long id, int index) {
    defined.put(id, index);
  }

  /** The number of defined ids. */
  public int size() {
    return defined.size();
  }

  /** The index for an id, or {@link EventSink#UNKNOWN}. */
  public int find(long id) {
    return defined.get(id);
  }

  /** The index for an id, or that of its stand-in, which counts as a problem once. */
  public int require(long id, Problems problems, Path file) {
    int index = defined.get(id);
    if (index != EventSink.UNKNOWN) {
      return index;
    }
    return standIns.computeIfAbsent(
        id,
        _ -> {
          String name = noun + " " + Long.toUnsignedString(id);
          problems.add(ProblemKind.UNDEFINED_ID, () -> name + " in " + file.getFileName());
          return standIn.add(id, name);
        });
  }
}
