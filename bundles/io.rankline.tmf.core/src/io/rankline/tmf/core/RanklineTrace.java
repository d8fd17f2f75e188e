package io.rankline.tmf.core;

import io.rankline.analysis.Clocks;
import io.rankline.analysis.Trace;
import io.rankline.analysis.Traces;
import io.rankline.model.RemotePath;
import io.rankline.model.TraceException;
import io.rankline.remote.LinkLostException;
import io.rankline.remote.RemoteTrace;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.IExecutableExtension;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.core.runtime.Status;
import org.eclipse.tracecompass.tmf.core.analysis.IAnalysisModule;
import org.eclipse.tracecompass.tmf.core.event.ITmfEvent;
import org.eclipse.tracecompass.tmf.core.event.aspect.ITmfEventAspect;
import org.eclipse.tracecompass.tmf.core.exceptions.TmfTraceException;
import org.eclipse.tracecompass.tmf.core.request.ITmfEventRequest;
import org.eclipse.tracecompass.tmf.core.statistics.TmfStatisticsModule;
import org.eclipse.tracecompass.tmf.core.timestamp.ITmfTimestamp;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfContext;
import org.eclipse.tracecompass.tmf.core.trace.TmfContext;
import org.eclipse.tracecompass.tmf.core.trace.TmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TraceValidationStatus;
import org.eclipse.tracecompass.tmf.core.trace.indexer.ITmfTraceIndexer;
import org.eclipse.tracecompass.tmf.core.trace.location.ITmfLocation;
import org.eclipse.tracecompass.tmf.core.trace.location.TmfLongLocation;
import org.jspecify.annotations.Nullable;

/**
 * A trace in any of Rankline's formats. Opening it reads no event through Trace Compass: an event's
 * location is its position in the order of time, which the index can seek to.
 */
public final class RanklineTrace extends TmfTrace implements IExecutableExtension {
  private static final String PLUGIN_ID = "io.rankline.tmf.core";

  /** Above that of the types that accept any text. */
  private static final int CONFIDENCE = 100;

  /** The stock Histogram view reads every event, which takes too long beyond this many. */
  private static final long MOST_HISTOGRAM_EVENTS = 1_000_000;

  private record Opened(Trace index, Trace queries, TimeBase timeBase, EventPages events) {}

  private @Nullable String format;
  private volatile @Nullable Opened opened;
  private volatile @Nullable IndexStatistics statistics;
  private volatile @Nullable RemoteTrace remote;
  private volatile boolean disposed;
  private long nextIndex;
  private long eventsRead;

  @Override
  public void setInitializationData(
      IConfigurationElement element, String attribute, @Nullable Object formatId) {
    format = (String) formatId;
  }

  @Override
  public IStatus validate(@Nullable IProject project, String path) {
    Optional<String> found;
    try {
      found =
          AddressFile.FORMAT.equals(format)
              ? AddressFile.read(Path.of(path)).map(_ -> AddressFile.FORMAT)
              : Traces.formatOf(Path.of(path));
    } catch (InvalidPathException noFile) {
      found = Optional.empty();
    }
    return found.isPresent() && found.get().equals(format)
        ? new TraceValidationStatus(CONFIDENCE, PLUGIN_ID)
        : new Status(IStatus.ERROR, PLUGIN_ID, path + ": not a trace in the format " + format);
  }

  @Override
  public void initTrace(@Nullable IResource resource, String path, Class<? extends ITmfEvent> type)
      throws TmfTraceException {
    super.initTrace(resource, path, type);
    Trace index;
    try {
      index = open(Path.of(path));
    } catch (TraceException unreadable) {
      throw new UnreadableTrace(unreadable);
    } catch (OperationCanceledException cancelled) {
      // Trace Compass's opening job ends on this without an error dialog, and without cleaning up.
      dispose();
      throw cancelled;
    }
    long offsetNanos = getTimestampTransform().transform(0);
    Trace queries = stretched(index, Clocks.RECORDED).cancellableBy(() -> disposed);
    TimeBase timeBase = new TimeBase(offsetNanos, queries.everything());
    opened = new Opened(index, queries, timeBase, new EventPages(this, queries, timeBase));
    setNbEvents(index.info().events());
    setTimeRange(
        new TmfTimeRange(
            TmfTimestamp.fromNanos(timeBase.start()), TmfTimestamp.fromNanos(timeBase.end())));
  }

  private Trace open(Path file) throws TraceException {
    Optional<RemotePath> address = AddressFile.read(file);
    if (address.isPresent()) {
      RemoteTrace link = RemoteLinks.open(address.get(), this);
      remote = link;
      return link.queries();
    }
    IndexJob.ensureIndexed(file);
    return Traces.open(file);
  }

  /** The link, if the trace is on another machine. */
  public Optional<RemoteTrace> remote() {
    return Optional.ofNullable(remote);
  }

  /** Applies the clocks, and then the slope of the trace's time transform, which is linear. */
  private Trace stretched(Trace index, Clocks clocks) {
    long duration = index.info().durationNanos();
    long shown = getTimestampTransform().transform(duration) - getTimestampTransform().transform(0);
    if (shown == duration || shown <= 0) {
      return index.withClocks(clocks);
    }
    double slope = (double) shown / (double) duration;
    return index.withClocks(
        clocks.with(index.everything().locations(), clock -> clock.skew(0, slope)));
  }

  /** The {@link #queries()} by edited clocks. */
  public Trace queries(Clocks clocks) {
    return stretched(opened().index(), clocks).cancellableBy(() -> disposed);
  }

  /** The queries. They end in a {@code CancellationException} once this trace is closed. */
  public Trace queries() {
    return opened().queries();
  }

  /** The same, and they also end when the monitor is cancelled. */
  public Trace queries(IProgressMonitor monitor) {
    return queries().cancellableBy(() -> disposed || monitor.isCanceled());
  }

  /** Converts between Trace Compass's times and those of {@link #queries}. */
  public TimeBase timeBase() {
    return opened().timeBase();
  }

  /** How many events Trace Compass has read from this trace, one object each. */
  public synchronized long eventsRead() {
    return eventsRead;
  }

  private Opened opened() {
    return Objects.requireNonNull(opened, "the trace has not been opened");
  }

  @Override
  public ITmfTimestamp getInitialRangeOffset() {
    return TmfTimestamp.fromNanos(timeBase().end() - timeBase().start());
  }

  @Override
  public Iterable<ITmfEventAspect<?>> getEventAspects() {
    return RanklineEvent.COLUMNS;
  }

  @Override
  protected ITmfTraceIndexer createIndexer(int interval) {
    return new ReadyIndexer(this);
  }

  @Override
  public synchronized ITmfContext seekEvent(long index) {
    nextIndex = Math.max(0, Math.min(index, getNbEvents()));
    return new TmfContext(new TmfLongLocation(nextIndex), nextIndex);
  }

  @Override
  public ITmfContext seekEvent(@Nullable ITmfTimestamp time) {
    return seekEvent(time == null ? 0 : opened().events().before(time.toNanos()));
  }

  @Override
  public ITmfContext seekEvent(@Nullable ITmfLocation location) {
    return seekEvent(location == null ? 0 : indexOf(location));
  }

  @Override
  public ITmfContext seekEvent(double ratio) {
    return seekEvent(Math.round(ratio * (double) getNbEvents()));
  }

  @Override
  public double getLocationRatio(ITmfLocation location) {
    return (double) indexOf(location) / (double) Math.max(1, getNbEvents());
  }

  @Override
  public synchronized ITmfLocation getCurrentLocation() {
    return new TmfLongLocation(nextIndex);
  }

  @Override
  public synchronized @Nullable ITmfEvent parseEvent(ITmfContext context) {
    ITmfLocation location = context.getLocation();
    if (location == null || disposed || indexOf(location) >= getNbEvents()) {
      return null;
    }
    nextIndex = indexOf(location) + 1;
    eventsRead++;
    try {
      return opened().events().get(indexOf(location));
    } catch (LinkLostException shownByTheViews) {
      return null;
    }
  }

  private static long indexOf(ITmfLocation location) {
    return ((TmfLongLocation) location).getLocationInfo();
  }

  @Override
  public void sendRequest(ITmfEventRequest request) {
    // By name, since the class lives in a bundle that needs a display.
    if (getNbEvents() > MOST_HISTOGRAM_EVENTS
        && request.getClass().getSimpleName().equals("HistogramRequest")) {
      request.cancel();
    } else {
      super.sendRequest(request);
    }
  }

  void replaceStatistics(IndexStatistics replacement) {
    IndexStatistics earlier = statistics;
    statistics = replacement;
    if (earlier != null) {
      earlier.dispose();
    }
  }

  @Override
  public @Nullable IAnalysisModule getAnalysisModule(String id) {
    return TmfStatisticsModule.ID.equals(id) ? statistics : super.getAnalysisModule(id);
  }

  @Override
  public Iterable<IAnalysisModule> getAnalysisModules() {
    List<IAnalysisModule> modules = new ArrayList<>();
    for (IAnalysisModule module : super.getAnalysisModules()) {
      IAnalysisModule shown = getAnalysisModule(module.getId());
      modules.add(shown == null ? module : shown);
    }
    return modules;
  }

  @Override
  public synchronized void dispose() {
    disposed = true;
    super.dispose();
    Opened closing = opened;
    if (closing != null) {
      closing.index().close();
    }
  }

  /** Trace Compass shows an exception's toString, which would begin with the name of its class. */
  private static final class UnreadableTrace extends TmfTraceException {
    private static final long serialVersionUID = 1;

    UnreadableTrace(TraceException fault) {
      super(fault.getMessage());
    }

    @Override
    public String toString() {
      return String.valueOf(getMessage());
    }
  }
}
