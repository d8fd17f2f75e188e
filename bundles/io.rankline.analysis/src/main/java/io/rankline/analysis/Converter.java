package io.rankline.analysis;

import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.Progress;
import io.rankline.model.RecordStream;
import io.rankline.model.TraceContent;
import io.rankline.model.TraceException;
import io.rankline.model.TraceWriter;
import io.rankline.store.build.Crew;
import io.rankline.store.build.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out a {@link Conversion}: it feeds the writer from the index, in a hidden folder. */
final class Converter implements TraceContent {
  /** What a thread needs of the heap at most, to sort messages or to write. */
  private static final long WORKER_BYTES = 32 << 20;

  /** One of several numbered tasks. */
  interface Task {
    void run(int index) throws IOException;
  }

  private final Source source;
  private final Cut cut;
  private final Progress progress;
  private final Scratch scratch;

  /** By location, since a writer may read one more than once. */
  private final Losses[] cutLosses;

  private final long[] eventsRead;
  private @Nullable Partners partners;

  private @Nullable CutCollectives collectives;
  private volatile boolean failed;
  private long work;
  private long done;

  private Converter(Source source, Cut cut, Progress progress, Scratch scratch) {
    this.source = source;
    this.cut = cut;
    this.progress = progress;
    this.scratch = scratch;
    cutLosses = new Losses[cut.size()];
    Arrays.fill(cutLosses, new Losses());
    eventsRead = new long[cut.size()];
  }

  static Conversion.Result run(Source source, Path input, Conversion conversion, Progress progress)
      throws TraceException {
    conversion.checkOutput(input);
    Path output = conversion.output();
    Cut cut = new Cut(source, conversion);
    Destination destination = new Destination(conversion, input);
    try (Scratch scratch = new Scratch()) {
      scratch.createIn(destination.nearestFolder());
      Path written = scratch.folder("new");
      Converter converter = new Converter(source, cut, progress, scratch);
      Losses losses = converter.write(conversion, written);
      long bytes = Folders.bytesIn(written);
      converter.advance(0);
      destination.publish(written, scratch);
      progress.advance(1);
      return new Conversion.Result(
          output, conversion.writer().id(), bytes, losses.list(cut.definitions().eventTypes()));
    } catch (UncheckedIOException fault) {
      throw TraceException.from(output, Objects.requireNonNull(fault.getCause()));
    } catch (IOException fault) {
      throw TraceException.from(output, fault);
    }
  }

  private Losses write(Conversion conversion, Path folder) throws IOException {
    Path output = conversion.output();
    if (cut.isPartial() && cut.isEmpty()) {
      throw new TraceException(
          output, "there is nothing to write: no record or call is in the cut");
    }
    TraceWriter writer = conversion.writer();
    // Where the format stays and nothing is cut, sends and receives pair up as they did. SLOG's
    // don't.
    boolean needsPartners =
        cut.isPartial()
            || !writer.id().equals(definitions().format())
            || writer.id().equals("slog");
    long events = IntStream.range(0, cut.size()).mapToLong(cut::events).sum();
    work = needsPartners ? events + events / Partners.SPEED : events;
    if (needsPartners) {
      partners = new Partners(source, cut, scratch.folder("partners"), this);
    }
    if (cut.cutsTime() && (holds(EventKind.COLLECTIVE_END) || holds(EventKind.COLLECTIVE))) {
      collectives = new CutCollectives(cut, this);
    }
    Path file = folder.resolve(output.getFileName());
    Losses losses;
    try {
      losses = writer.write(this, file);
    } catch (TraceException refused) {
      throw new TraceException(
          output, String.valueOf(refused.getMessage()).replace(file + ": ", ""));
    }
    partners = null; // Windows deletes their files only once they are unmapped
    Stream.of(cutLosses).forEach(losses::addAll);
    losses.add(Loss.Kind.TAG_EDITS, EditedDefinitions.tagEdits(conversion.edits()));
    return losses;
  }

  @Override
  public Definitions definitions() {
    return cut.definitions();
  }

  @Override
  public long originTicks() {
    return cut.originTicks();
  }

  @Override
  public boolean holds(int eventType) {
    List<Long> counts = source.index().manifest().eventsByType();
    return eventType < counts.size() && counts.get(eventType) > 0;
  }

  @Override
  public RecordStream open(int location) {
    cutLosses[location] = new Losses();
    return new LocationRecords(
        this,
        cut,
        location,
        new CutFilter(this, cut, location, partners, collectives, cutLosses[location]));
  }

  boolean holds(EventKind kind) {
    return holds(kind.ordinal());
  }

  @Override
  public Losses forEachLocation(LocationTask task) throws IOException {
    Losses all = new Losses();
    inParallel(
        cut.size(),
        location -> {
          Losses own = task.run(location);
          synchronized (all) {
            all.addAll(own);
          }
        });
    return all;
  }

  /** Runs tasks on all cores. The first fault stops the others, and is thrown once they have. */
  void inParallel(int tasks, Task task) throws IOException {
    long fitting = Runtime.getRuntime().maxMemory() / WORKER_BYTES;
    Crew.run(
        (int) Math.min(fitting, Cores.available()),
        tasks,
        () -> failed = true,
        (_, index) -> {
          advance(0);
          task.run(index);
        });
  }

  /** Reports how many events a stream has passed. Reading a location again is no progress. */
  synchronized void reached(int location, long events) {
    long more = Math.max(0, events - eventsRead[location]);
    eventsRead[location] += more;
    advance(more);
  }

  /** Reports work, in events. This is where a conversion that is to stop does. */
  synchronized void advance(long events) {
    source.checkCancelled();
    if (progress.cancelled() || scratch.isEnding() || failed) {
      throw new CancellationException();
    }
    if (events > 0) {
      done += events;
      progress.advance(Math.min(1, (double) done / (double) Math.max(1, work)));
    }
  }
}
