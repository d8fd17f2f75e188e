package io.rankline.tests.readers;

import static org.junit.Assert.assertEquals;

import io.rankline.analysis.Trace;
import io.rankline.model.Problem;
import io.rankline.model.ProblemKind;
import io.rankline.tests.writers.Clog2File;
import io.rankline.tests.writers.ClogFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;

/** CLOG and CLOG-2 files small enough to work out by hand. */
public class ClogTest {
  private static final Clog2File.Place RANK_0 = new Clog2File.Place(0, 0, 0);
  private static final Clog2File.Place RANK_1 = new Clog2File.Place(0, 1, 0);

  @Rule public final Workspace workspace = new Workspace();

  private Path file() {
    return workspace.getRoot().toPath().resolve("run_profile.log");
  }

  private Clog2File clog2(ByteOrder order, String... keys) throws IOException {
    return new Clog2File(file(), Clog2File.CURRENT, order, 1024, keys);
  }

  @Test
  public void clogHasLoneEventsConstantsAndTwoFormsOfMessage() throws IOException {
    try (ClogFile out = new ClogFile(file(), 1 << 16)) {
      out.init(-1, 2);
      out.event(-1, 0, -201, -2, "MPI_PROC_NULL");
      out.event(-2e-6, 0, 7, 42, "sixteen letters!");
      out.event(1e-6, 0, -101, 1, "99 12");
      out.event(2e-6, 0, -101, -2, "99 12");
      out.message(3e-6, 1, -102, 0, 99, 12);
      out.defineEvent(7, "mark   ");
    }
    Trace trace = workspace.open(file());
    assertEquals(List.of("Rank 0", "Rank 1", "Rank 2"), Facts.rows(trace));
    assertEquals("0@0 mark data=42 text=sixteen letters!", Facts.events(trace).get(0));
    assertEquals(List.of("0@3>1@5 99 12"), Facts.arrows(trace));
    assertEquals(List.of(), Facts.problems(trace));
  }

  @Test
  public void clogStatesAreTrimmedAndFoundInBothLayouts() throws IOException {
    try (ClogFile out = new ClogFile(file(), 1 << 10)) {
      out.event(0, 0, 10, 0, "");
      out.defineState(10, "AliceBlue:      ", "MatMult        ", false);
      out.defineState(12, "darkgreen:boxes", "RECV", true);
    }
    Trace trace = workspace.open(file());
    assertEquals(0xf0f8ff, Facts.region(trace, "MatMult").color());
    assertEquals("darkgreen:boxes", Facts.region(trace, "RECV").style());
  }

  @Test
  public void cargoIsUnpackedByItsFormatInEitherByteOrder() throws IOException {
    for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
      try (Clog2File out = clog2(order)) {
        ByteBuffer cargo = ByteBuffer.allocate(32).putInt(-3).putDouble(0.5).putShort((short) 4);
        cargo.put("ring".getBytes(StandardCharsets.US_ASCII)).putShort((short) -1).putFloat(1.5f);
        out.event(0, RANK_0, 600, cargo.array());
        out.event(1e-6, RANK_0, 5000, "plain text\0garbage".getBytes(StandardCharsets.US_ASCII));
        out.event(2e-6, RANK_0, 601);
        out.defineState(600, "navy blue", "step", "n=%d, dt = %E who=%s%h f:%e");
        out.defineEvent(5000, "orange", "checkpoint", "");
      }
      Trace trace = workspace.open(file());
      assertEquals(
          List.of(
              "0@0 Enter step dt=0.5 f=1.5 n=-3 value 4=-1 who=ring",
              "0@1 checkpoint text=plain text",
              "0@2 Leave step"),
          Facts.events(trace));
      assertEquals(0x000080, Facts.region(trace, "step").color());
      assertEquals(0xffa500, Facts.eventType(trace, "checkpoint").color());
    }
  }

  @Test
  public void threadsAreRowsButPlayNoPartInMatching() throws IOException {
    try (Clog2File out = clog2(ByteOrder.BIG_ENDIAN, "max_comm_world_size=", "3")) {
      out.constant("MPI_PROC_NULL", 65_535);
      out.message(0, new Clog2File.Place(0, 0, 2), true, RANK_1, 4, 16);
      out.message(1e-6, RANK_0, true, new Clog2File.Place(0, 65_535, 0), 4, 16);
      out.message(2e-6, new Clog2File.Place(0, 1, 1), false, RANK_0, 4, 16);
    }
    Trace trace = workspace.open(file());
    assertEquals(
        List.of("Rank 0", "Rank 0 / Thread 2", "Rank 1", "Rank 1 / Thread 1", "Rank 2"),
        Facts.rows(trace));
    assertEquals(List.of("1@0>3@2 4 16"), Facts.arrows(trace));
    assertEquals(List.of(), Facts.problems(trace));
  }

  @Test
  public void communicatorsKeepMessagesApartAndHaveTwoSidesIfInter() throws IOException {
    Clog2File.Place left = new Clog2File.Place(5, 0, 0);
    Clog2File.Place right = new Clog2File.Place(6, 0, 0);
    try (Clog2File out = clog2(ByteOrder.BIG_ENDIAN, "max_comm_world_size=", "2")) {
      out.communicator(101, 5, 0, 0);
      out.communicator(101, 6, 0, 1);
      out.message(0, RANK_0, true, RANK_1, 4, 8);
      out.message(1e-6, left, true, right, 4, 16);
      out.message(2e-6, right, false, left, 4, 16);
      out.message(3e-6, RANK_1, false, RANK_0, 4, 8);
    }
    assertEquals(List.of("0@1>1@2 4 16", "0@0>1@3 4 8"), Facts.arrows(workspace.open(file())));
  }

  @Test
  public void theFileOfOneProcessIsShiftedAndItsStatesPairedByRange() throws IOException {
    try (Clog2File out =
        clog2(
            ByteOrder.LITTLE_ENDIAN,
            "is_finalzed=",
            "FALSE",
            "known_eventID_start=",
            "0",
            "known_stateID_count=",
            "300")) {
      out.shift(5e-6);
      out.event(1e-6, RANK_0, 10);
      out.shift(7e-6);
      // Enough to put the end into another part than the shift.
      for (int i = 0; i < 10_000; i++) {
        out.event(2e-6, RANK_0, 5000);
      }
      out.event(3e-6, RANK_0, 11);
    }
    Trace trace = workspace.open(file());
    assertEquals(List.of("state 10 1 4 4"), Facts.profile(trace));
    assertEquals(List.of("undefined_id 1"), Facts.problems(trace));
  }

  @Test
  public void aBlockOfZerosIsDamageAndNotTheEnd() throws IOException {
    try (Clog2File out = clog2(ByteOrder.BIG_ENDIAN)) {
      for (int i = 0; i < 100; i++) {
        out.event(i * 1e-6, RANK_0, 5000);
      }
    }
    byte[] bytes = Files.readAllBytes(file());
    Arrays.fill(bytes, 2048, 3072, (byte) 0);
    Trace trace = workspace.open(Files.write(file(), bytes));
    // A block holds 31 of these events of 32 bytes, and its end mark of 24.
    assertEquals(69, trace.info().events());
    assertEquals(
        List.of(new Problem(ProblemKind.MALFORMED_RECORD, 1, "run_profile.log, byte 2048")),
        trace.info().problems());
  }
}
