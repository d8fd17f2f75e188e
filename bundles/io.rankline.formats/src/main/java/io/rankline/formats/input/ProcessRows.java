package io.rankline.formats.input;

import io.rankline.model.Definitions;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.EventType;
import io.rankline.model.Location;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongCollection;
import java.util.List;
import java.util.TreeSet;
import java.util.function.IntFunction;

/** The locations of a log that numbers its processes from 0, and the threads in each. */
public final class ProcessRows {
  /** A record with a higher process number is taken for damage. */
  public static final int MOST_PROCESSES = 1 << 20;

  /** A record with a higher thread number is taken for damage. */
  public static final int MOST_THREADS = 1 << 12;

  /** In place of a message's partner: a process that the log has no row for. */
  public static final int STRANGER = MOST_PROCESSES;

  /** In place of the number of processes, where the log does not state it. */
  public static final int UNSTATED = 0;

  /** The name of the event type for a receive from {@code MPI_PROC_NULL}. */
  public static final String NO_SENDER = "Receive from no process";

  /** The same for a send. */
  public static final String NO_RECEIVER = "Send to no process";

  /** One damaged number must not add a million empty rows. */
  private static final int MOST_IDLE_PROCESSES = 1 << 12;

  private final Long2IntOpenHashMap locations = new Long2IntOpenHashMap();
  private final int count;

  /** Below this number, a process has the row of its number, as in most logs. */
  private int plainRows;

  private final int noSender;
  private final int noReceiver;

  /**
   * Adds a row for each stated process, and for each thread with records.
   *
   * @param recorders the {@link #key} of each thread with records
   * @param names gives the name of a process
   */
  public ProcessRows(
      int stated,
      LongCollection recorders,
      IntFunction<String> names,
      DefinitionsBuilder definitions,
      Problems problems) {
    locations.defaultReturnValue(EventSink.UNKNOWN);
    TreeSet<Long> keys = new TreeSet<>(recorders);
    recorders.forEach((long key) -> keys.add(key(processOf(key), 0)));
    count = stated != UNSTATED || keys.isEmpty() ? stated : processOf(keys.last()) + 1;
    if (stated != UNSTATED || count - keys.size() <= MOST_IDLE_PROCESSES) {
      for (int process = 0; process < count; process++) {
        keys.add(key(process, 0));
      }
    }
    int endpoint = 0;
    for (long key : keys) {
      int process = processOf(key);
      int number = (int) (key % MOST_THREADS);
      int index = locations.size();
      endpoint = number == 0 ? index : endpoint;
      if (process >= count && number == 0) {
        problems.add(ProblemKind.UNDEFINED_ID, () -> "process " + process);
      }
      long id = (long) number << Integer.SIZE | process;
      definitions.addLocation(
          new Location(
              id,
              "Thread " + number,
              names.apply(process),
              "",
              Location.Kind.THREAD,
              process,
              index - endpoint,
              endpoint,
              process < count));
      locations.put(key, index);
      plainRows += key == key(index, 0) && index == plainRows ? 1 : 0;
    }
    noSender = definitions.addEventType(other(NO_SENDER));
    noReceiver = definitions.addEventType(other(NO_RECEIVER));
  }

  private static EventType other(String name) {
    return new EventType(name, EventKind.OTHER, List.of(), Definitions.NO_COLOR);
  }

  /** Whether a number can be that of a process. */
  public static boolean isProcess(long number) {
    return number >= 0 && number < MOST_PROCESSES;
  }

  /** One number for a thread of a process. */
  public static long key(int process, int thread) {
    return (long) process * MOST_THREADS + thread;
  }

  private static int processOf(long key) {
    return (int) (key / MOST_THREADS);
  }

  /** The number of processes: as stated, or else one more than the highest with records. */
  public int processes() {
    return count;
  }

  /** The location of a thread, or {@link EventSink#UNKNOWN}. */
  public int location(long process, int thread) {
    if (thread == 0 && process >= 0 && process < plainRows) {
      return (int) process;
    }
    return isProcess(process) ? locations.get(key((int) process, thread)) : EventSink.UNKNOWN;
  }

  /**
   * Records one end of a message. A negative partner is {@code MPI_PROC_NULL}: the call is on
   * record, but there is no message.
   */
  public void message(
      EventSink sink,
      long ticks,
      boolean sends,
      long partner,
      int communicator,
      long tag,
      long bytes) {
    if (partner < 0) {
      sink.record(sends ? noReceiver : noSender, ticks);
    } else if (sends) {
      sink.send(ticks, location(partner, 0), communicator, tag, bytes, EventSink.UNKNOWN);
    } else {
      sink.receive(ticks, location(partner, 0), communicator, tag, bytes, EventSink.UNKNOWN);
    }
  }
}
