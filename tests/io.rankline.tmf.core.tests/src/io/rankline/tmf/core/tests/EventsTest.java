package io.rankline.tmf.core.tests;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import io.rankline.tmf.core.RanklineEvent;
import io.rankline.tmf.core.RanklineTrace;
import java.util.List;
import java.util.Map;
import org.eclipse.tracecompass.tmf.core.analysis.IAnalysisModule;
import org.eclipse.tracecompass.tmf.core.event.ITmfEvent;
import org.eclipse.tracecompass.tmf.core.statistics.ITmfStatistics;
import org.eclipse.tracecompass.tmf.core.statistics.TmfStatisticsModule;
import org.eclipse.tracecompass.tmf.core.synchronization.TimestampTransformFactory;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfContext;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceUtils;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

/** On a ring of 2 ranks and 1,000 iterations, moved to a time that a double cannot hold. */
public class EventsTest {
  private static final long OFFSET = 1_800_000_000_000_000_001L;

  @Rule public final OpenTraces traces = new OpenTraces();
  private RanklineTrace trace;

  @Before
  public void open() throws Exception {
    trace =
        traces.open(
            traces.write(OtfWriter.ring(2, 1000)),
            TimestampTransformFactory.createWithOffset(OFFSET));
  }

  @Test
  public void knowsItsSizeWithoutReadingEvents() {
    trace.indexTrace(true);
    for (IAnalysisModule module : trace.getAnalysisModules()) {
      module.waitForCompletion();
    }

    assertEquals(16_000, trace.getNbEvents());
    assertEquals(OFFSET, trace.getStartTime().toNanos());
    assertEquals(OFFSET + 10_000_000, trace.getEndTime().toNanos());
    assertEquals(0, trace.eventsRead());
  }

  @Test
  public void seeksToATimeAndReadsOneEvent() {
    ITmfContext context = trace.seekEvent(TmfTimestamp.fromNanos(OFFSET + 5_007_001));

    // 500 iterations of 16 events, then an enter, a leave and an enter on each rank.
    assertEquals(8_006, context.getRank());
    RanklineEvent send = (RanklineEvent) trace.getNext(context);
    assertEquals(OFFSET + 5_007_500, send.getTimestamp().toNanos());
    assertEquals("Send", send.getName());
    assertEquals("Rank 0", send.location());
    assertEquals("MPI_Send", send.region());
    assertEquals("64", send.getContent().getField("bytes").getValue());
    assertEquals(1, trace.eventsRead());
  }

  @Test
  public void readsAllEventsInOrderAndSeeksBackToThem() {
    ITmfContext context = trace.seekEvent(0L);
    long time = OFFSET;
    for (long index = 0; index < 16_000; index++) {
      ITmfEvent event = trace.getNext(context);
      assertEquals(index, event.getRank());
      assertTrue(event.getTimestamp().toNanos() >= time);
      time = event.getTimestamp().toNanos();
      if (index % 1999 == 0) {
        assertEquals(event, trace.getNext(trace.seekEvent(index)));
      }
    }
    assertNull(trace.getNext(context));
    assertNull(trace.getNext(trace.seekEvent(TmfTimestamp.BIG_CRUNCH)));
    assertEquals(0, trace.seekEvent(TmfTimestamp.BIG_BANG).getRank());
    assertEquals(4_000, trace.seekEvent(0.25).getRank());
  }

  @Test
  public void countsEventsWithoutReadingThem() {
    TmfStatisticsModule module =
        TmfTraceUtils.getAnalysisModuleOfClass(
            trace, TmfStatisticsModule.class, TmfStatisticsModule.ID);
    module.schedule();
    assertTrue(module.waitForCompletion());
    ITmfStatistics statistics = module.getStatistics();

    assertEquals(
        Map.of("Enter", 6_000L, "Leave", 6_000L, "Send", 2_000L, "Receive", 2_000L),
        statistics.getEventTypesTotal());
    assertEquals(
        Map.of("Enter", 2L, "Leave", 2L, "Send", 2L, "Receive", 0L),
        statistics.getEventTypesInRange(OFFSET + 7_000, OFFSET + 7_500));
    assertEquals(
        Map.of("Enter", 3_000L, "Leave", 3_000L, "Send", 1_000L, "Receive", 1_000L),
        statistics.getEventTypesInRange(OFFSET + 1_000_001, OFFSET + 6_000_000));
    assertEquals(16_000, statistics.getEventsInRange(Long.MIN_VALUE, Long.MAX_VALUE));
    assertEquals(
        List.of(2L, 4L, 12L),
        statistics.histogramQuery(new long[] {OFFSET, OFFSET + 7_000, OFFSET + 10_000}));
    assertEquals(0, trace.eventsRead());
  }
}
