package io.rankline.tests.readers;

import static io.rankline.tests.writers.SlogFile.BEGIN;
import static io.rankline.tests.writers.SlogFile.END;
import static io.rankline.tests.writers.SlogFile.MIDDLE;
import static io.rankline.tests.writers.SlogFile.WHOLE;
import static org.junit.Assert.assertEquals;

import io.rankline.analysis.Trace;
import io.rankline.model.RegionKind;
import io.rankline.tests.writers.SlogFile;
import io.rankline.tests.writers.SlogFile.Item;
import io.rankline.tests.writers.SlogFile.Place;
import io.rankline.tests.writers.SlogFile.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import org.junit.Rule;
import org.junit.Test;

/** SLOG-1 files small enough to work out by hand. */
public class SlogTest {
  private static final Type SOLVE = new Type(1, WHOLE, "state", "solve", "navy:gray", 0);
  private static final Type SEND = new Type(2, WHOLE, "MPI", "MPI_Send", "red", 2, "peer", "bytes");
  private static final Type STEP_BEGIN = new Type(3, BEGIN, "state", "step", "green", 0, "number");
  private static final Type STEP_MIDDLE = new Type(3, MIDDLE, "state", "step", "green", 0);
  private static final Type STEP_END = new Type(3, END, "state", "step", "green", 0, "status");
  private static final Type FORWARD = new Type(8, WHOLE, "message", "forward arrow", "white", 0);
  private static final Type BACKWARD = new Type(9, WHOLE, "message", "backward arrow", "gray", 0);
  private static final Place FIRST = new Place(0, 0, 0);
  private static final Place SECOND = new Place(1, 0, 1);

  @Rule public final Workspace workspace = new Workspace();

  private static Item state(Type type, long start, long end, int... arguments) {
    return new Item(type, start, end, List.of(FIRST), arguments);
  }

  /** The items come by start, and a frame ends every 100 microseconds. */
  private Trace open(List<Place> threads, Item... items) throws IOException {
    Path file = workspace.folder().resolve("run.slog");
    List<Type> types = List.of(SOLVE, SEND, STEP_BEGIN, STEP_MIDDLE, STEP_END, FORWARD, BACKWARD);
    try (SlogFile out = new SlogFile(file, 9, 1024, 16, types, threads)) {
      long frameEnd = 100;
      for (Item item : items) {
        for (; item.startMicros() >= frameEnd; frameEnd += 100) {
          out.endFrame(frameEnd);
        }
        out.add(item);
      }
    }
    return workspace.open(file);
  }

  @Test
  public void aStateThatIsCopiedIntoFourFramesCountsOnce() throws IOException {
    Trace trace =
        open(
            List.of(FIRST),
            state(SOLVE, 0, 350),
            state(SEND, 90, 110, 1, 64),
            state(SEND, 310, 315, 1, 8));
    assertEquals(List.of("MPI_Send 2 25 25", "solve 1 350 325"), Facts.profile(trace));
    assertEquals("0@90 Enter MPI_Send bytes=64 peer=1", Facts.events(trace).get(1));
    assertEquals(0x000080, Facts.region(trace, "solve").color());
    assertEquals(RegionKind.MPI, Facts.region(trace, "MPI_Send").kind());
    assertEquals(List.of(), Facts.problems(trace));
  }

  @Test
  public void piecesJoinIntoOneCallWithAllTheirArguments() throws IOException {
    Trace trace =
        open(
            List.of(FIRST),
            state(STEP_BEGIN, 0, 10, 7),
            state(SOLVE, 10, 120),
            state(STEP_MIDDLE, 120, 130),
            state(SOLVE, 130, 240),
            state(STEP_END, 240, 250, -1));
    assertEquals(List.of("solve 2 220 220", "step 1 250 30"), Facts.profile(trace));
    assertEquals("0@0 Enter step number=7 status=-1", Facts.events(trace).get(0));
  }

  @Test
  public void piecesWithoutAPartnerAreCounted() throws IOException {
    Trace trace =
        open(
            List.of(FIRST),
            state(STEP_END, 0, 5, 0),
            state(STEP_BEGIN, 10, 20, 1),
            state(SOLVE, 20, 50));
    assertEquals(List.of("solve 1 30 30", "step 1 40 10"), Facts.profile(trace));
    assertEquals(List.of("leave_without_enter 1", "unclosed_region 1"), Facts.problems(trace));
  }

  @Test
  public void aBackwardArrowStartsAtItsReceiver() throws IOException {
    List<Place> both = List.of(FIRST, SECOND);
    Trace trace = open(both, new Item(FORWARD, 0, 130, both), new Item(BACKWARD, 140, 145, both));
    assertEquals(List.of("1@145>0@140 -1 -1", "0@0>1@130 -1 -1"), Facts.arrows(trace));
    assertEquals(OptionalLong.empty(), trace.info().messageBytes());
    assertEquals(List.of("receive_before_send 1"), Facts.problems(trace));
  }

  @Test
  public void applicationIdsAreRanksOnlyIfEachStaysOnOneNode() throws IOException {
    Item any = state(SOLVE, 0, 1);
    assertEquals(
        List.of("Rank 0", "Rank 0 / Thread 4", "Rank 2"),
        Facts.rows(open(List.of(new Place(5, 0, 2), new Place(0, 4, 0), FIRST), any)));
    assertEquals(
        List.of("Node 0", "Node 5"), Facts.rows(open(List.of(new Place(5, 0, 0), FIRST), any)));
  }
}
