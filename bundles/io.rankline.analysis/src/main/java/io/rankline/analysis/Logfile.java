package io.rankline.analysis;

import io.rankline.analysis.settings.LegendEdits;
import io.rankline.formats.Formats;
import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import io.rankline.store.Index;
import io.rankline.store.Orders;
import io.rankline.store.order.Order;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A trace of any format as Upshot shows a log: numbered states, events and messages, whose
 * definitions and clocks can be changed and written out.
 *
 * <p>Times are seconds on the trace's own clock, and all numbering starts at 0. A process is a
 * rank, with all its threads. The numbers come from a table on disk, which is built when it is
 * first needed; a change of clocks renumbers nothing. Any thread may use a logfile.
 */
public final class Logfile implements AutoCloseable {
  /** In place of a state's index: there is none. */
  public static final long NONE = Order.NONE;

  /**
   * A call that has ended. States are numbered in the order in which they end.
   *
   * @param type the index of its {@link #stateDefinition}
   * @param process the process that made the call
   * @param thread its timeline within the process, from 0
   * @param start when it begins
   * @param end when it ends
   * @param duration the time between the two, exact also on a clock that counts from 1970
   * @param parent the state that began last of those open on the thread at its start; {@link #NONE}
   *     if there was none, or that one never ends
   * @param firstChild the child that ends first, or {@link #NONE}
   * @param overlapLevel one more than the parent's, ended or not, and 0 without one
   */
  public record State(
      int type,
      int process,
      int thread,
      double start,
      double end,
      double duration,
      long parent,
      long firstChild,
      int overlapLevel) {}

  /**
   * A lone event.
   *
   * @param type the index of its {@link #eventName}
   * @param process the process that recorded it
   * @param thread its timeline within the process, from 0
   * @param time when it happens
   */
  public record Event(int type, int process, int thread, double time) {}

  /**
   * A message with both its ends. Messages are numbered in the order of their later end.
   *
   * @param type the index of its {@link #messageDefinition}
   * @param sender a process
   * @param receiver a process
   * @param sendTime when it leaves
   * @param receiveTime when it arrives, which is earlier if the clocks disagree
   * @param bytes empty if the trace does not record it
   */
  public record Message(
      long type,
      int sender,
      int receiver,
      double sendTime,
      double receiveTime,
      OptionalLong bytes) {}

  /**
   * A type of state. When one is set, an empty part means "as recorded".
   *
   * @param name of the function or state
   * @param color an X11 name or {@code #rrggbb}; empty if the trace gives none
   * @param bitmap the name of a stipple; empty if the trace gives none
   */
  public record StateDefinition(String name, String color, String bitmap) {}

  /**
   * A type of message: one for each recorded tag. When one is set, an empty part means "as
   * recorded".
   *
   * @param name empty until one is set
   * @param tag empty if the trace records none
   * @param color an X11 name or {@code #rrggbb}
   */
  public record MessageDefinition(String name, OptionalLong tag, String color) {}

  private record Edits(LogfileDefinitions.Changes definitions, Clocks clocks) {}

  private final Formats.Found found;

  private final Index index;
  private final Trace trace;
  private final LogfileDefinitions definitions;
  private final Object loading = new Object();
  private volatile @Nullable Order order;
  private volatile LogfileClocks time;
  private volatile boolean closed;
  private volatile @Nullable Conversion written;
  private volatile Edits saved = new Edits(LogfileDefinitions.Changes.NONE, Clocks.RECORDED);

  private Logfile(Formats.Found found, Index index) {
    this.found = found;

    this.index = index;
    time = new LogfileClocks(index, Clocks.RECORDED);
    trace = new IndexedTrace(found.file(), index);
    definitions = new LogfileDefinitions(trace.definitions(), trace.info().eventsByType());
  }

  /** Opens the trace at a file or folder, and indexes it if that has not been done. */
  public static Logfile open(Path path) throws TraceException {
    return open(path, Progress.NONE);
  }

  /** The same, with progress. Cancelling halts it with a {@code CancellationException}. */
  public static Logfile open(Path path, Progress progress) throws TraceException {
    return open(path, Traces.defaultCacheFolder(), progress);
  }

  /** The same, with the index and the table in another folder. */
  public static Logfile open(Path path, Path cacheFolder, Progress progress) throws TraceException {
    Formats.Found found = Formats.find(path);

    try {
      return new Logfile(
          new Formats.Found(found.file().toRealPath(), found.format()),
          Traces.cache(cacheFolder).open(found.format(), found.file(), progress));
    } catch (IOException fault) {
      throw TraceException.from(path, fault);
    }
  }

  /**
   * Builds the table of numbers now, unless it is there, and not in the first call that needs it.
   * Cancelling halts it with a {@code CancellationException}, and a later call starts afresh.
   */
  public void load(Progress progress) throws TraceException {
    checkOpen();
    synchronized (loading) {
      if (order == null) {
        Order.Rules rules = new Order.Rules(definitions.loneEventTypes(), definitions.isUpshots());
        order = Orders.of(found.format(), found.file(), index, rules, progress);
      }
    }
  }

  private Order order() throws TraceException {
    Order loaded = order;
    for (; loaded == null; loaded = order) {
      load(Progress.NONE);
    }
    return loaded;
  }

  /** The same trace for all other queries, such as profiles, through the present clocks. */
  public Trace trace() {
    checkOpen();
    return trace.withClocks(time.clocks());
  }

  /** When the run begins: at its first record, or earlier if the trace says so. */
  public double startTime() {
    return time.start();
  }

  /** When the run ends: at its last record, or later if the trace says so. */
  public double endTime() {
    return time.end();
  }

  /** The number of processes. */
  public int processCount() {
    return definitions.processCount();
  }

  /** The name of a process. */
  public String processName(int process) {
    return definitions.processName(process);
  }

  /** Renames a process. An empty name brings back the recorded one. */
  public void setProcessName(int process, String name) {
    definitions.setProcessName(process, name);
  }

  /** The number of types of lone event. */
  public int eventTypeCount() {
    return definitions.eventCount();
  }

  /** The name of a type of lone event; empty for one that an ALOG file does not define. */
  public String eventName(int type) {
    return definitions.eventName(type);
  }

  /** Renames a type of lone event, and any others of its recorded name. */
  public void setEventName(int type, String name) {
    definitions.setEventName(type, name);
  }

  /** The number of lone events. */
  public long eventCount() throws TraceException {
    return order().events();
  }

  /** A lone event, in the order of time. */
  public Event event(long number) throws TraceException {
    return event(order().event(number));
  }

  /** All lone events, in the order of their numbers. */
  public Stream<Event> events() throws TraceException {
    return all(eventCount(), order()::event).map(this::event);
  }

  private Event event(Order.Event event) {
    int location = event.location();
    return new Event(
        definitions.eventOf(event.type()),
        definitions.processOf(location),
        threadOf(location),
        time.seconds(location, event.ticks()));
  }

  /** The number of types of state, used or not. */
  public int stateTypeCount() {
    return trace.definitions().regions().size();
  }

  /** A type of state. */
  public StateDefinition stateDefinition(int type) {
    return definitions.state(type);
  }

  /**
   * Changes a type of state.
   *
   * @throws IllegalArgumentException if the colour is unknown, or the bitmap is not one short word
   */
  public void setStateDefinition(int type, StateDefinition definition) {
    definitions.setState(type, definition);
  }

  /** The number of states, without those that never end. */
  public long stateCount() throws TraceException {
    return order().states();
  }

  /** The number of states of one type. */
  public long instanceCount(int type) throws TraceException {
    return order().states(Objects.checkIndex(type, stateTypeCount()));
  }

  /** A state, in the order in which they end. */
  public State state(long number) throws TraceException {
    return state(order().state(number));
  }

  /** All states, in the order of their numbers. */
  public Stream<State> states() throws TraceException {
    return all(stateCount(), order()::state).map(this::state);
  }

  private State state(Order.State state) {
    int location = state.location();
    return new State(
        state.region(),
        definitions.processOf(location),
        threadOf(location),
        time.seconds(location, state.startTicks()),
        time.seconds(location, state.endTicks()),
        time.duration(location, state.startTicks(), state.endTicks()),
        state.parent(),
        state.firstChild(),
        state.level());
  }

  /** The number of types of message. */
  public long messageTypeCount() throws TraceException {
    return order().tags();
  }

  /** A type of message, in the order of their first messages. */
  public MessageDefinition messageDefinition(long type) throws TraceException {
    return definitions.message(order().tag(type));
  }

  /**
   * Changes a type of message.
   *
   * @throws IllegalArgumentException if the colour is unknown, or the tag is negative or that of
   *     another type
   */
  public void setMessageDefinition(long type, MessageDefinition definition) throws TraceException {
    Order loaded = order();
    definitions.setMessage(
        loaded.tag(type), definition, tag -> loaded.tag(loaded.positionOf(tag)) == tag);
  }

  /** The number of messages, without sends and receives that stay alone. */
  public long messageCount() {
    return index.manifest().messages();
  }

  /** A message, in the order of their later ends. */
  public Message message(long number) throws TraceException {
    return message(order(), number);
  }

  /** All messages, in the order of their numbers. */
  public Stream<Message> messages() throws TraceException {
    Order loaded = order();
    return all(loaded.messages(), number -> message(loaded, number));
  }

  private Message message(Order loaded, long number) {
    Order.Message message = loaded.message(number);
    return new Message(
        loaded.positionOf(message.tag()),
        definitions.processOf(message.sender()),
        definitions.processOf(message.receiver()),
        time.seconds(message.sender(), message.sendTicks()),
        time.seconds(message.receiver(), message.receiveTicks()),
        Source.recorded(message.bytes()));
  }

  /** The changed names and colours, as the workbench's legend holds them. */
  public LegendEdits legend() {
    return definitions.changes().legend();
  }

  /** Takes other names and colours in their place, such as those of a {@code LegendEditor}. */
  public void setLegend(LegendEdits legend) {
    definitions.setLegend(legend);
  }

  /** Makes all that a process does later by some seconds, or earlier by a negative number. */
  public synchronized void offset(int process, double seconds) {
    time = time.offset(definitions.locationsOf(process), seconds);
  }

  /** The same for all processes. */
  public synchronized void offsetAll(double seconds) {
    time = time.offset(trace.everything().locations(), seconds);
  }

  /** Stretches a process's time by a factor above 0, around a time that stays where it is. */
  public synchronized void skew(int process, double fixedTime, double factor) {
    time = time.skew(definitions.locationsOf(process), fixedTime, factor);
  }

  /** The same for all processes. */
  public synchronized void skewAll(double fixedTime, double factor) {
    time = time.skew(trace.everything().locations(), fixedTime, factor);
  }

  /** Whether definitions or clocks differ from those last written, or else from those recorded. */
  public synchronized boolean isChanged() {
    return !saved.equals(new Edits(definitions.changes(), time.clocks()));
  }

  /**
   * Writes the trace with all changes to a new file, in the format that its ending names.
   *
   * @return what that format cannot hold
   * @throws TraceException if the file exists, or cannot be written
   */
  public Conversion.Result write(Path output) throws TraceException {
    return write(Conversion.to(output), Progress.NONE);
  }

  /**
   * Writes again what was last written, in its place. The trace that was opened is never replaced.
   *
   * @throws IllegalStateException if nothing has been written yet
   */
  public Conversion.Result write() throws TraceException {
    Conversion last = written;
    if (last == null) {
      throw new IllegalStateException(
          "name a file to write: " + found.file() + " is never replaced");
    }
    return write(last.replacing(true), Progress.NONE);
  }

  /**
   * Writes with a cut, leave to replace, or progress. This logfile's changes take the place of the
   * conversion's edits. Writing only a part does not count as saving them.
   */
  public Conversion.Result write(Conversion conversion, Progress progress) throws TraceException {
    checkOpen();
    Edits edits = new Edits(definitions.changes(), time.clocks());
    Conversion.Result result =
        trace.withClocks(edits.clocks).convert(edits.definitions.applyTo(conversion), progress);
    if (conversion.cut().isEmpty()) {
      saved = edits;
      written = conversion;
    }
    return result;
  }

  /** Lets go of the index. Changes that were not written are dropped. */
  @Override
  public void close() {
    closed = true;
    order = null;
    trace.close();
  }

  private void checkOpen() {
    if (closed) {
      throw new IllegalStateException(found.file() + ": the logfile is closed");
    }
  }

  private static <T> Stream<T> all(long count, LongFunction<T> byNumber) {
    return LongStream.range(0, count).mapToObj(byNumber);
  }

  private int threadOf(int location) {
    return trace.definitions().locations().get(location).thread();
  }
}
