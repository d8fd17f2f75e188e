package io.rankline.model;

import java.io.IOException;
import java.util.List;

/**
 * An opened trace. A reader only decodes: nesting, matching and sums are the store's work.
 *
 * @param parts in the order in which their records follow each other on a location
 * @param unordered whether the parts, which are all {@link Part#MIXED}, give their records in any
 *     order, with an {@link EventSink#interval} in place of each enter and leave
 * @param inOneProcess whether the parts hand each other what they leave over, so that the tasks of
 *     a cluster cannot share them
 */
public record TraceReader(
    DefinitionsBuilder definitions, List<Part> parts, boolean unordered, boolean inOneProcess) {

  /** A trace whose records come in the order of time on each location. */
  public TraceReader(DefinitionsBuilder definitions, List<Part> parts) {
    this(definitions, parts, false, false);
  }

  /** The same trace, as one that is {@link #unordered}. */
  public TraceReader asUnordered() {
    return new TraceReader(definitions, parts, true, inOneProcess);
  }

  /** The same trace, as one whose parts are read {@link #inOneProcess}. */
  public TraceReader keptInOneProcess() {
    return new TraceReader(definitions, parts, unordered, true);
  }

  /** A piece of a trace that can be decoded beside the others. It opens and closes its files. */
  public interface Part {
    /** The value of {@link #location} for a part that shares its locations with other parts. */
    int MIXED = -1;

    /** The size on disk, by which work is shared out and progress is shown. */
    long bytes();

    /**
     * The location of which this part holds all records, or {@link #MIXED}. Those records go
     * straight into the index; the records of other locations pass through a temporary file.
     */
    int location();

    /** Decodes all records. */
    void read(Output output) throws IOException;
  }

  /** Where a part puts what it decodes. It belongs to the thread that reads the part. */
  public interface Output {
    /** The sink for a location, which takes records in the order of time. */
    EventSink sink(int location);

    /** The damage in this part. */
    Problems problems();

    /** A buffer of at least this size for the part's input. Later parts get it again. */
    byte[] buffer(int size);

    /** Reports more bytes as read. This is also where a cancelled reading ends. */
    void advance(long bytes);
  }
}
