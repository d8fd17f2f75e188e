package io.rankline.model;

import java.io.IOException;

/** What a {@link TraceWriter} is to write: a whole trace or a cut of one, with all edits made. */
public interface TraceContent {
  /** The work on one location. */
  interface LocationTask {
    /** Returns what it had to leave out. */
    Losses run(int location) throws IOException;
  }

  /** The definitions. Their format is that of the source, and each rank's rows are together. */
  Definitions definitions();

  /** The time 0 for formats that count from the start of the run. No record lies before it. */
  long originTicks();

  /** Whether the source has events of the type with this index. */
  boolean holds(int eventType);

  /** The records of a location. Any number of these may be open, each on one thread. */
  RecordStream open(int location);

  /** Runs a task for each location, on all cores, and adds up the results. */
  Losses forEachLocation(LocationTask task) throws IOException;
}
