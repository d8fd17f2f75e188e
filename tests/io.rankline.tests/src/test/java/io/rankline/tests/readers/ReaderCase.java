package io.rankline.tests.readers;

import static org.junit.Assert.assertEquals;

import io.rankline.analysis.Message;
import io.rankline.analysis.Trace;
import io.rankline.model.RegionKind;
import io.rankline.tests.writers.Run;
import io.rankline.tests.writers.State;
import io.rankline.tests.writers.TraceWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import org.junit.Rule;
import org.junit.rules.Timeout;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** The base of the tests that run against every reader, with a run that each writer has written. */
@RunWith(Parameterized.class)
public abstract class ReaderCase {
  @Rule public final Workspace workspace = new Workspace();
  @Rule public final Timeout noHang = Timeout.seconds(300);

  final TraceWriter writer;

  ReaderCase(TraceWriter writer) {
    this.writer = writer;
  }

  /** Holds all that a trace says against the run that it was written from. */
  void assertHolds(Run run, Trace trace, List<String> problems) throws IOException {
    assertEquals(problems, Facts.problems(trace));
    assertEquals(writer.format(), trace.info().format());
    assertEquals(run.ranks(), trace.info().locations());
    assertEquals(1000 * (run.endMicros() - Run.START_MICROS), trace.info().durationNanos());
    Expected expected = new Expected(run);
    assertProfile(expected, trace);
    if (writer.recordsCalls()) {
      assertMessages(expected.messages, trace);
    } else {
      assertEquals(OptionalLong.empty(), trace.info().messages());
    }
  }

  private void assertProfile(Expected expected, Trace trace) {
    List<String> rows = new ArrayList<>();
    for (State state : State.values()) {
      int i = state.ordinal();
      long calls = writer.recordsCalls() ? expected.calls[i] : -1;
      rows.add(
          writer.nameOf(state)
              + " "
              + calls
              + " "
              + expected.inclusiveMicros[i]
              + " "
              + expected.exclusiveMicros[i]);
      assertEquals(
          state.label(),
          state.isMpi() ? RegionKind.MPI : RegionKind.COMPUTATION,
          Facts.region(trace, writer.nameOf(state)).kind());
    }
    Collections.sort(rows);
    assertEquals(rows, Facts.profile(trace));
  }

  private void assertMessages(List<Expected.Sent> expected, Trace trace) {
    assertEquals(OptionalLong.of(expected.size()), trace.info().messages());
    assertEquals(
        ifRecorded(expected.stream().mapToLong(sent -> sent.bytes).sum()),
        trace.info().messageBytes());
    List<Message> messages = Facts.messages(trace);
    assertEquals(expected.size(), messages.size());
    for (int i = 0; i < messages.size(); i++) {
      Expected.Sent sent = expected.get(i);
      Message message = messages.get(i);
      // Formats differ in where in its call a message leaves.
      long sendNanos = message.sendNanos() == sent.callEnd ? sent.callEnd : sent.callStart;
      assertEquals(
          new Message(
              sent.sender,
              sent.receiver,
              sendNanos,
              sent.received,
              message.communicator(),
              ifRecorded(sent.tag),
              ifRecorded(sent.bytes)),
          message);
    }
  }

  private OptionalLong ifRecorded(long value) {
    return writer.recordsTagsAndSizes() ? OptionalLong.of(value) : OptionalLong.empty();
  }
}
