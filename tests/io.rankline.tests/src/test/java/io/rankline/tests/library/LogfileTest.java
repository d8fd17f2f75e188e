package io.rankline.tests.library;

import static io.rankline.analysis.Logfile.NONE;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Conversion;
import io.rankline.analysis.Logfile;
import io.rankline.analysis.Logfile.MessageDefinition;
import io.rankline.analysis.Logfile.State;
import io.rankline.analysis.Logfile.StateDefinition;
import io.rankline.analysis.settings.LegendEdits;
import io.rankline.analysis.settings.LegendKey;
import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import io.rankline.tests.readers.Workspace;
import io.rankline.tests.writers.Run;
import io.rankline.tests.writers.TraceWriter;
import io.rankline.tests.writers.TraceWriters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

public class LogfileTest {
  /** On process 0, "disk" outlives "compute". On process 1, "compute" never ends. */
  private static final String LOG =
      """
      -1 0 0 0 0 0 a test
      -3 0 0 2 0 0
      -6 0 0 0 0 500000
      -7 0 0 0 0 8000000
      -9 0 0 20 0 0 saved
      -13 0 1 2 0 0 navy:boxes compute
      -13 0 3 4 0 0 : disk
      -15 1 0 0 0 0 helper
      1 0 0 0 0 1000000
      1 1 0 0 0 1500000
      3 0 0 0 0 2000000
      -101 0 0 1 0 2500000 5 64
      2 0 0 0 0 3000000
      -102 1 0 0 0 3500000 5 64
      21 1 0 0 0 4000000
      3 1 0 0 0 4500000
      4 1 0 0 0 5000000
      4 0 0 0 0 6000000
      20 0 0 0 0 9000000
      """;

  @Rule public final Workspace workspace = new Workspace();
  private Path file;
  private Logfile log;

  @Before
  public void openLog() throws IOException {
    file = workspace.file("run.log", LOG);
    log = open(file);
  }

  private Logfile open(Path path) throws IOException {
    return Logfile.open(path, workspace.folder(), Progress.NONE);
  }

  @Test
  public void answersAWorkedExample() throws IOException {
    assertEquals(0.5, log.startTime(), 0);
    assertEquals("the stated end is too early", 9, log.endTime(), 0);
    assertEquals(2, log.processCount());
    assertEquals(List.of("0", "helper"), List.of(log.processName(0), log.processName(1)));
    assertEquals(2, log.stateTypeCount());
    assertEquals(new StateDefinition("compute", "navy", "boxes"), log.stateDefinition(0));
    assertEquals(new StateDefinition("disk", "red", "2x2"), log.stateDefinition(1));
    assertEquals(
        List.of(
            new State(0, 0, 0, 1, 3, 2, NONE, 2, 0),
            new State(1, 1, 0, 4.5, 5, 0.5, NONE, NONE, 1),
            new State(1, 0, 0, 2, 6, 4, 0, NONE, 1)),
        log.states().toList());
    assertEquals(List.of(1L, 2L), List.of(log.instanceCount(0), log.instanceCount(1)));
    assertEquals(2, log.eventTypeCount());
    assertEquals(List.of("saved", ""), List.of(log.eventName(0), log.eventName(1)));
    assertEquals(new Logfile.Event(1, 1, 0, 4), log.event(0));
    assertEquals(new Logfile.Event(0, 0, 0, 9), log.event(1));
    assertEquals(new MessageDefinition("", OptionalLong.of(5), "black"), log.messageDefinition(0));
    assertEquals(new Logfile.Message(0, 0, 1, 2.5, 3.5, OptionalLong.of(64)), log.message(0));
  }

  @Test
  public void numbersTheSameRunInEveryFormat() throws IOException {
    Run run = new Run(7, 3, 20);
    for (TraceWriter writer : TraceWriters.usual()) {
      Logfile other = open(writer.write(run, workspace.folder()));
      assertEquals(writer.name(), 3, other.processCount());
      assertEquals(writer.name(), writer.recordsCalls() ? 60 : 0, other.messages().count());
      if (writer.recordsCalls()) {
        assertEquals(writer.name(), run.events() / 2 - 60, other.stateCount());
      }
      List<State> mains = other.states().filter(state -> state.duration() > 0.02).toList();
      assertEquals(writer.name(), List.of(0, 1, 2), mains.stream().map(State::process).toList());
      for (State main : mains) {
        assertEquals(writer.name(), 0.021, main.duration(), 1e-9);
        assertEquals(writer.name(), main, other.state(other.state(main.firstChild()).parent()));
      }
    }
  }

  @Test
  public void changesDefinitionsAndKnowsWhenTheyAreAsBefore() throws IOException {
    StateDefinition state = new StateDefinition("solve it", "SkyBlue", "gray3");
    MessageDefinition message = new MessageDefinition("halo", OptionalLong.of(6), "#102030");
    assertFalse(log.isChanged());
    log.setStateDefinition(0, state);
    log.setMessageDefinition(0, message);
    log.setEventName(1, "lost");
    log.setProcessName(0, "boss");
    assertTrue(log.isChanged());
    assertEquals(state, log.stateDefinition(0));
    assertEquals(message, log.messageDefinition(0));
    assertEquals(List.of("lost", "boss"), List.of(log.eventName(1), log.processName(0)));
    assertEquals(0x87ceeb, log.legend().color(new LegendKey(LegendKey.Kind.REGION, "compute"), 0));
    log.setStateDefinition(0, new StateDefinition("compute", "navy", "boxes"));
    log.setMessageDefinition(0, new MessageDefinition("", OptionalLong.empty(), ""));
    log.setEventName(1, "");
    log.setProcessName(0, "0");
    assertFalse(log.isChanged());
  }

  @Test
  public void showsTheEditsOfALegend() {
    LegendKey disk = new LegendKey(LegendKey.Kind.REGION, "disk");
    log.setLegend(LegendEdits.NONE.rename(disk, "flash").recolor(List.of(disk), 0x010203));
    assertEquals(new StateDefinition("flash", "#010203", "2x2"), log.stateDefinition(1));
  }

  @Test
  public void shiftsAndStretchesClocksWithoutRenumbering() throws IOException {
    log.offset(1, 2);
    assertTrue(log.isChanged());
    assertEquals(new State(1, 1, 0, 6.5, 7, 0.5, NONE, NONE, 1), log.state(1));
    assertEquals(new Logfile.Message(0, 0, 1, 2.5, 5.5, OptionalLong.of(64)), log.message(0));
    assertEquals(10, log.endTime(), 0);
    log.offset(1, -2);
    assertFalse(log.isChanged());
    log.skew(0, 2, 1.5);
    assertEquals(new State(0, 0, 0, 0.5, 3.5, 3, NONE, 2, 0), log.state(0));
    log.skewAll(0, 2);
    log.offsetAll(-1);
    assertEquals(new State(0, 0, 0, 0, 6, 6, NONE, 2, 0), log.state(0));
    assertEquals(7, log.event(0).time(), 0);
  }

  @Test
  public void writesItsChangesInEveryFormat() throws IOException {
    StateDefinition state = new StateDefinition("solve it", "SkyBlue", "gray3");
    log.setStateDefinition(0, state);
    log.setMessageDefinition(0, new MessageDefinition("", OptionalLong.of(6), ""));
    log.setEventName(0, "stored");
    log.setProcessName(0, "boss");
    log.offset(1, 2);
    for (String format : List.of("alog", "slog", "otf", "otf2")) {
      Path output = workspace.folder().resolve("copy." + format);
      log.write(output);
      assertFalse(log.isChanged());
      Logfile copy = open(output);
      Logfile.Message message = copy.message(0);
      assertEquals(format, 3, message.receiveTime() - message.sendTime(), 1e-9);
      StateDefinition written = copy.stateDefinition(copy.state(0).type());
      assertEquals(format, state.name(), written.name());
      if (format.endsWith("log")) {
        assertEquals(format, state, written);
      }
      if (!format.equals("slog")) {
        assertEquals(format, OptionalLong.of(6), copy.messageDefinition(0).tag());
        assertEquals(format, "boss", copy.processName(0));
      }
      if (format.equals("alog")) {
        assertEquals("stored", copy.eventName(copy.event(1).type()));
      }
    }
  }

  @Test
  public void replacesOnlyWhatItHasWrittenAndNeverItsInput() throws IOException {
    Path input = workspace.file("run.alog", LOG);
    Path output = workspace.folder().resolve("copy.alog");
    log = open(input);
    log.setProcessName(0, "first");
    assertThrows(IllegalStateException.class, log::write);
    assertThrows(
        TraceException.class, () -> log.write(Conversion.to(input).replacing(true), Progress.NONE));
    assertEquals(LOG, Files.readString(input));
    assertTrue(log.isChanged());
    log.write(output);
    log.setProcessName(0, "second");
    assertThrows(TraceException.class, () -> log.write(output));
    assertTrue(log.isChanged());
    log.write();
    assertFalse(log.isChanged());
    assertEquals("second", open(output).processName(0));
  }

  @Test
  public void keepsTheTagsOfItsTypesApart() throws IOException {
    log =
        open(
            workspace.file(
                "run.log", LOG + "-101 0 0 1 0 9000000 8 1\n-102 1 0 0 0 9000000 8 1\n"));
    MessageDefinition five = log.messageDefinition(0);
    assertThrows(IllegalArgumentException.class, () -> log.setMessageDefinition(1, five));
    log.setMessageDefinition(0, new MessageDefinition("", OptionalLong.of(9), ""));
    log.setMessageDefinition(1, five);
    assertThrows(IllegalArgumentException.class, () -> log.setMessageDefinition(0, five));
  }

  @Test
  public void refusesWrongArgumentsAndChangesNothing() {
    assertThrows(IndexOutOfBoundsException.class, () -> log.state(3));
    assertThrows(IndexOutOfBoundsException.class, () -> log.event(-1));
    assertThrows(IndexOutOfBoundsException.class, () -> log.instanceCount(-1));
    assertThrows(IndexOutOfBoundsException.class, () -> log.offset(2, 1));
    assertThrows(IllegalArgumentException.class, () -> log.offset(0, Double.NaN));
    assertThrows(IllegalArgumentException.class, () -> log.skewAll(0, 0));
    assertThrows(
        IllegalArgumentException.class,
        () -> log.setStateDefinition(0, new StateDefinition("new", "blurple", "")));
    assertThrows(
        IllegalArgumentException.class,
        () -> log.setStateDefinition(0, new StateDefinition("new", "red", "two words")));
    assertThrows(
        IllegalArgumentException.class,
        () -> log.setMessageDefinition(0, new MessageDefinition("new", OptionalLong.of(-7), "")));
    assertFalse(log.isChanged());
    log.close();
    assertThrows(IllegalStateException.class, log::stateCount);
  }
}
