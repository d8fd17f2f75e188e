package io.rankline.tests.readers;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.CounterSample;
import io.rankline.analysis.Trace;
import io.rankline.tests.writers.Otf2File;
import io.rankline.tests.writers.Otf2Writer;
import io.rankline.tests.writers.Run;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** OTF2 archives small enough to work out by hand. The numbers of records are OTF2's own. */
@RunWith(Parameterized.class)
public class Otf2Test {
  @Rule public final Workspace workspace = new Workspace();

  private final ByteOrder order;

  public Otf2Test(ByteOrder order) {
    this.order = order;
  }

  @Parameterized.Parameters(name = "{0}")
  public static List<ByteOrder> orders() {
    return List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN);
  }

  private Trace open(int ranks, Otf2Content content) throws IOException {
    Path folder = workspace.folder();
    content.write(folder, ranks, order);
    return workspace.open(folder);
  }

  @Test
  public void callingContextsAreCalls() throws IOException {
    Trace trace =
        open(
            1,
            archive -> {
              archive.global().begin(33, 0, archive.string("solve.c"), 12).end();
              archive.global().begin(34, 0, 0, -1, -1).end();
              archive.global().begin(34, 1, 1, 0, 0).end();
              Otf2File events = archive.events(0);
              events.at(1000).begin(66, 0, 2).end();
              events.at(3000).begin(66, 1, 2).end();
              events.at(4000).begin(68, 1, 1, -1).end();
              events.at(6000).begin(67, 1).end();
              events.at(8000).begin(67, 0).end();
            });
    assertEquals(List.of("main 1 7 4", "solve 1 3 3"), Facts.profile(trace));
    assertEquals("0@3 Sample context=solve at solve.c:12", Facts.events(trace).get(2));
  }

  @Test
  public void ranksOfAnInterCommunicatorCountOnTheOtherSide() throws IOException {
    Trace trace =
        open(
            3,
            archive -> {
              archive.group(2, 1);
              archive.group(3, 2, 0);
              archive.global().begin(43, 1, archive.string("bridge"), 2, 3, 0, 0).end();
              archive.events(1).at(0).begin(14, 0, 1, 7, 64).end();
              archive.events(2).at(2000).begin(18, 0, 1, 7, 64).end();
              archive.events(0).at(3000).begin(14, 0, 1, 7, 8).end();
              archive.events(1).at(4000).begin(18, 1, 1, 7, 8).end();
            });
    assertEquals(List.of("0@3>1@4 7 8", "1@0>2@2 7 64"), Facts.arrows(trace));
  }

  @Test
  public void aCancelledSendIsNoMessageAndReceivesPairAsPosted() throws IOException {
    Trace trace =
        open(
            2,
            archive -> {
              Otf2File sender = archive.events(0);
              sender.at(0).begin(15, 1, 0, 7, 999, 1).end();
              sender.at(1000).begin(21, 1).end();
              sender.at(2000).begin(15, 1, 0, 7, 16, 1).end();
              sender.at(3000).begin(16, 1).end();
              sender.at(4000).begin(14, 1, 0, 7, 32).end();
              Otf2File receiver = archive.events(1);
              receiver.at(0).begin(17, 5).end();
              receiver.at(1000).begin(17, 6).end();
              receiver.at(7000).begin(19, 0, 0, 7, 32, 6).end();
              receiver.at(8000).begin(19, 0, 0, 7, 16, 5).end();
            });
    assertEquals(List.of("0@4>1@7 7 32", "0@2>1@8 7 16"), Facts.arrows(trace));
    assertEquals(List.of(), Facts.problems(trace));
  }

  @Test
  public void attributesBelongToTheNextEvent() throws IOException {
    Trace trace =
        open(
            1,
            archive -> {
              int[] types = {5, 6, 7, 4, 9, 11, 14};
              for (int id = 0; id < types.length; id++) {
                archive
                    .global()
                    .begin(11, id, archive.string("a" + id))
                    .bytes(types[id])
                    .numbers(0)
                    .end();
              }
              int text = archive.string("déjà vu");
              Otf2File events = archive.events(0).begin(6, types.length);
              events.numbers(0).bytes(5, -2).numbers(1).bytes(6).fixed(-300, 2);
              events.numbers(2).bytes(7).numbers(0xfffffffbL).numbers(3).bytes(4).numbers(1L << 63);
              events.numbers(4).bytes(9).fixed(Float.floatToIntBits(1.5f), 4);
              events.numbers(5).bytes(11).numbers(text).numbers(6).bytes(14).numbers(1).end();
              events.begin(12, 0).end();
              events.at(1000).begin(13, 0).end();
            });
    assertEquals(
        List.of(
            "0@0 Enter main a0=-2 a1=-300 a2=-5 a3=9223372036854775808 a4=1.5 a5=déjà vu a6=solve",
            "0@1 Leave main"),
        Facts.events(trace));
  }

  @Test
  public void metricsHaveTheirTypeAndScale() throws IOException {
    Trace trace =
        open(
            1,
            archive -> {
              int bytes = archive.string("bytes");
              int watts = archive.string("W");
              Otf2File global = archive.global();
              global
                  .begin(19, 0, archive.string("heap"), 0)
                  .bytes(0, 0x11, 4, 0)
                  .numbers(10, bytes)
                  .end();
              global
                  .begin(19, 1, archive.string("power"), 0)
                  .bytes(0, 0x11, 10, 1)
                  .numbers(0, watts)
                  .end();
              global.begin(20, 0).bytes(2).numbers(0, 1).bytes(2, 2).end();
              archive
                  .events(0)
                  .begin(31, 0)
                  .bytes(2, 4)
                  .numbers(3)
                  .bytes(10)
                  .numbers(Double.doubleToLongBits(7.25))
                  .end();
            });
    assertEquals(List.of(new CounterSample(0, 3072)), trace.counterSamples(0, 0, 0, 9));
    assertEquals(List.of(new CounterSample(0, 7.25)), trace.counterSamples(1, 0, 0, 9));
    assertEquals("W", trace.definitions().counters().get(1).unit());
  }

  @Test
  public void unknownRecordsAndFieldsAreSkippedByTheirLength() throws IOException {
    Trace trace =
        open(
            1,
            archive -> {
              archive.global().begin(200).text("x".repeat(300)).end();
              Otf2File events = archive.events(0);
              events.begin(12, 0).end();
              events.at(1000).begin(200).text("x".repeat(300)).end();
              events.at(2000).begin(84, 3, 77, 78).end();
              events.at(3000).begin(13, 0).end();
            });
    assertEquals(
        List.of("0@0 Enter main", "0@2 Program end exit status=3", "0@3 Leave main"),
        Facts.events(trace));
    assertEquals(List.of("unknown_record 1"), Facts.problems(trace));
  }

  @Test
  public void clockOffsetsAreInterpolatedAndExtrapolated() throws IOException {
    Trace trace =
        open(
            1,
            archive -> {
              archive.local(0).begin(6).fixed(10_000, 8).numbers(0).fixed(0, 8).end();
              archive.local(0).begin(6).fixed(20_000, 8).numbers(1000).fixed(0, 8).end();
              archive.local(0).begin(6).fixed(30_000, 8).numbers(-1000).fixed(0, 8).end();
              // The corrected times are 4500, 15500, 25000 and 37000.
              archive.events(0).at(5000).begin(12, 0).end();
              archive.events(0).at(15_000).begin(12, 1).end();
              archive.events(0).at(25_000).begin(13, 1).end();
              archive.events(0).at(40_000).begin(13, 0).end();
            });
    assertEquals(List.of("main 1 32.5 23", "solve 1 9.5 9.5"), Facts.profile(trace));
  }

  @Test
  public void rarerRecordsKeepTheirFields() throws IOException {
    Trace trace =
        open(
            2,
            archive -> {
              archive.global().begin(24, 0, archive.string("window"), 0, 0).end();
              Otf2File events = archive.events(0);
              events.begin(23).bytes(12).numbers(0, 1, 8, 0).end();
              events.begin(46, 0, 1, 4096, 9).end();
              events.begin(53).bytes(3).numbers(4).end();
              events.begin(72, 3, -20).bytes(1).numbers(100).end();
              events.begin(75, 3).bytes(1).numbers(0, 512, 7).end();
              events.begin(84, Long.MIN_VALUE).end();
            });
    assertEquals(
        List.of(
            "0@0 Collective end communicator=MPI_COMM_WORLD operation=reduce received=0 root=Rank 1 sent=8",
            "0@0 Put bytes=4096 id=9 to=Rank 1",
            "0@0 Thread fork threads=4",
            "0@0 I/O seek handle=3 offset=-20 result=100 whence=1",
            "0@0 I/O begin bytes=512 flags=0 handle=3 id=7 mode=1",
            "0@0 Program end"),
        Facts.events(trace));
  }

  @Test
  public void sionContainersAreRefusedWithAWayOut() throws IOException {
    Path anchor = new Otf2Writer(order, 1 << 18, false).write(new Run(1, 1, 1), workspace.folder());
    byte[] bytes = Files.readAllBytes(anchor);
    bytes[28] = 2;
    String message = workspace.refusal(Files.write(anchor, bytes));
    assertTrue(
        message, message.contains("SION") && message.contains("SCOREP_TRACING_USE_SION=false"));
  }
}
