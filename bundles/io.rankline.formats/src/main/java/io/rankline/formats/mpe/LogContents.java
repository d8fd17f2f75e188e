package io.rankline.formats.mpe;

import io.rankline.formats.input.ProcessRows;
import it.unimi.dsi.fastutil.ints.IntCollection;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** What a survey finds in a slice of a log, or in all of them: definitions may stand anywhere. */
public final class LogContents {
  private static final int MOST_TYPES = 1 << 16;

  private record State(int start, int end, String name, String style) {}

  private record Lone(int type, String name, String style) {}

  // Sets, as each process may repeat the definitions.
  private final Set<State> states = new LinkedHashSet<>();
  private final Set<Lone> loneEvents = new LinkedHashSet<>();
  private final IntLinkedOpenHashSet types = new IntLinkedOpenHashSet();
  private final LongOpenHashSet recorders = new LongOpenHashSet();

  /** Notes the definition of a state. */
  public void state(int start, int end, String name, String style) {
    states.add(new State(start, end, name, style));
  }

  /** Notes the definition of a lone event. */
  public void loneEvent(int type, String name, String style) {
    loneEvents.add(new Lone(type, name, style));
  }

  /** Notes that a type of event occurs. */
  public void type(int type) {
    if (types.size() < MOST_TYPES && type != EventTable.SEND && type != EventTable.RECEIVE) {
      types.add(type);
    }
  }

  /** The types of event that occur, in the order in which they first do. */
  public IntCollection types() {
    return types;
  }

  /** The {@link ProcessRows#key} of each thread that has records. Surveys add to it. */
  public LongSet recorders() {
    return recorders;
  }

  /** Adds what a later slice holds. */
  public void addAll(LogContents later) {
    states.addAll(later.states);
    loneEvents.addAll(later.loneEvents);
    later.types.forEach((int type) -> type(type));
    recorders.addAll(later.recorders);
  }

  /** Puts the log's own definitions into a table. */
  public void define(EventTable table) {
    states.forEach(
        state -> table.defineState(state.start(), state.end(), state.name(), state.style()));
    loneEvents.forEach(lone -> table.defineEvent(lone.type(), lone.name(), lone.style()));
  }
}
