package io.rankline.tmf.ui.tests;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Event;
import io.rankline.analysis.Trace;
import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.tracecompass.analysis.profiling.core.callstack.CallStackAnalysis;
import org.eclipse.tracecompass.analysis.profiling.core.callstack.CallStackStateProvider;
import org.eclipse.tracecompass.statesystem.core.statevalue.ITmfStateValue;
import org.eclipse.tracecompass.statesystem.core.statevalue.TmfStateValue;
import org.eclipse.tracecompass.tmf.core.event.ITmfEvent;
import org.eclipse.tracecompass.tmf.core.event.ITmfEventField;
import org.eclipse.tracecompass.tmf.core.event.TmfEvent;
import org.eclipse.tracecompass.tmf.core.event.TmfEventField;
import org.eclipse.tracecompass.tmf.core.event.TmfEventType;
import org.eclipse.tracecompass.tmf.core.exceptions.TmfAnalysisException;
import org.eclipse.tracecompass.tmf.core.exceptions.TmfTraceException;
import org.eclipse.tracecompass.tmf.core.statesystem.ITmfStateProvider;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfContext;
import org.eclipse.tracecompass.tmf.core.trace.TmfContext;
import org.eclipse.tracecompass.tmf.core.trace.TmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.tracecompass.tmf.core.trace.location.ITmfLocation;
import org.eclipse.tracecompass.tmf.core.trace.location.TmfLongLocation;

/**
 * A trace that is opened as Trace Compass opens any: its indexer reads all events, and its call
 * stack analysis writes a history tree. The events come from Rankline, which is timed apart.
 */
final class StockPath extends TmfTrace {
  private static final int PAGE = 8192;

  private final Trace source;
  private final List<TmfEventType> types;
  private final AtomicLong readerNanos = new AtomicLong();
  private List<Event> page = List.of();
  private long nextIndex;

  private StockPath(Trace source) {
    this.source = source;
    types =
        source.definitions().eventTypes().stream()
            .map(type -> new TmfEventType(type.name(), null))
            .toList();
  }

  /** Builds the index and the history, and returns the CPU seconds that the reader took. */
  static double open(Trace source) throws TmfTraceException, TmfAnalysisException {
    StockPath trace = new StockPath(source);
    String name = "stock-" + UUID.randomUUID();
    trace.initTrace(null, source.info().file().toString(), TmfEvent.class, name, "stock");
    CallStackAnalysis analysis =
        new CallStackAnalysis() {
          @Override
          protected ITmfStateProvider createStateProvider() {
            return new Calls(trace);
          }
        };
    try {
      analysis.setId("stock.calls");
      analysis.setTrace(trace);
      // Asked for together, the two share one pass over the events.
      trace.indexTrace(false);
      analysis.schedule();
      assertTrue(analysis.waitForCompletion());
      while (trace.isIndexing()) {
        LockSupport.parkNanos(1_000_000);
      }
      assertEquals(source.info().events(), trace.getNbEvents());
      assertEquals(
          source.info().durationNanos(), analysis.getStateSystem().getCurrentEndTime(), 1e6);
      return (double) trace.readerNanos.get() / 1e9;
    } finally {
      analysis.dispose();
      TmfTraceManager.deleteSupplementaryFolder(trace);
      trace.dispose();
    }
  }

  @Override
  public IStatus validate(IProject project, String path) {
    return Status.OK_STATUS;
  }

  @Override
  public synchronized ITmfLocation getCurrentLocation() {
    return new TmfLongLocation(nextIndex);
  }

  @Override
  public double getLocationRatio(ITmfLocation location) {
    return (double) indexOf(location) / (double) source.info().events();
  }

  @Override
  public synchronized ITmfContext seekEvent(ITmfLocation location) {
    nextIndex = location == null ? 0 : indexOf(location);
    return new TmfContext(new TmfLongLocation(nextIndex), nextIndex);
  }

  @Override
  public ITmfContext seekEvent(double ratio) {
    return seekEvent(new TmfLongLocation((long) (ratio * (double) source.info().events())));
  }

  @Override
  public synchronized ITmfEvent parseEvent(ITmfContext context) {
    long index = indexOf(context.getLocation());
    if (index >= source.info().events()) {
      return null;
    }
    if (page.isEmpty()
        || index < page.get(0).index()
        || index >= page.get(0).index() + page.size()) {
      long before = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      page = source.events(index, PAGE);
      readerNanos.addAndGet(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - before);
    }
    nextIndex = index + 1;
    Event event = page.get((int) (index - page.get(0).index()));
    return new TmfEvent(
        this,
        index,
        TmfTimestamp.fromNanos(event.nanos()),
        types.get(event.type()),
        new TmfEventField(ITmfEventField.ROOT_FIELD_ID, event, null));
  }

  private static long indexOf(ITmfLocation location) {
    return ((TmfLongLocation) location).getLocationInfo();
  }

  private static final class Calls extends CallStackStateProvider {
    private final StockPath trace;
    private final Definitions definitions;

    Calls(StockPath trace) {
      super(trace);
      this.trace = trace;
      definitions = trace.source.definitions();
    }

    private static Event of(ITmfEvent event) {
      return (Event) event.getContent().getValue();
    }

    private ITmfStateValue regionIf(EventKind kind, ITmfEvent event) {
      return definitions.eventTypes().get(of(event).type()).kind() == kind
          ? TmfStateValue.newValueString(definitions.regions().get(of(event).region()).name())
          : null;
    }

    @Override
    public int getVersion() {
      return 1;
    }

    @Override
    public CallStackStateProvider getNewInstance() {
      return new Calls(trace);
    }

    @Override
    protected boolean considerEvent(ITmfEvent event) {
      return true;
    }

    @Override
    protected ITmfStateValue functionEntry(ITmfEvent event) {
      return regionIf(EventKind.ENTER, event);
    }

    @Override
    protected ITmfStateValue functionExit(ITmfEvent event) {
      return regionIf(EventKind.LEAVE, event);
    }

    @Override
    protected int getProcessId(ITmfEvent event) {
      return definitions.locations().get(of(event).location()).rank();
    }

    @Override
    protected long getThreadId(ITmfEvent event) {
      return of(event).location();
    }
  }
}
