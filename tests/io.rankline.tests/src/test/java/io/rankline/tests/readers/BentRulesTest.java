package io.rankline.tests.readers;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.CounterSummary;
import io.rankline.analysis.Message;
import io.rankline.analysis.Trace;
import io.rankline.model.Counter;
import io.rankline.tests.writers.Otf2Archive;
import io.rankline.tests.writers.Otf2File;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;

/**
 * Traces that bend the rules as real ones do. Times in OTF2 are nanoseconds, in OTF microseconds.
 */
public class BentRulesTest {
  private static final int ENTER = 12;
  private static final int LEAVE = 13;
  private static final int SEND = 14;
  private static final int POST = 17;
  private static final int RECEIVE = 18;
  private static final int COMPLETE = 19;

  @Rule public final Workspace workspace = new Workspace();

  private static Path otf2(Path folder, int ranks, Otf2Content content) throws IOException {
    return content.write(folder, ranks, ByteOrder.LITTLE_ENDIAN);
  }

  private Trace otf2(int ranks, Otf2Content content) throws IOException {
    return workspace.open(otf2(workspace.folder(), ranks, content));
  }

  private Trace otf(String processes, String definitions, String events) throws IOException {
    return workspace.open(
        workspace.otf(
            "1:" + processes + "\n", definitions.replace(' ', '\n'), events.replace(' ', '\n')));
  }

  private static void call(Otf2File events, long from, long to) throws IOException {
    events.at(from).begin(ENTER, 0).end();
    events.at(to).begin(LEAVE, 0).end();
  }

  @Test
  public void twoAnchorsOfAnyNameShareAFolder() throws IOException {
    Path folder = workspace.folder();
    otf2(folder, 1, archive -> call(archive.events(0), 0, 1000));
    for (String ending : List.of("", ".def", ".otf2")) {
      Files.move(folder.resolve("run" + ending), folder.resolve("my run.v2" + ending));
    }
    Path second = otf2(folder, 1, archive -> call(archive.events(0), 0, 2000));
    assertEquals(
        List.of("main 1 1 1"), Facts.profile(workspace.open(folder.resolve("my run.v2.otf2"))));
    assertEquals(List.of("main 1 2 2"), Facts.profile(workspace.open(second)));
    assertTrue(workspace.refusal(folder).endsWith("name one: my run.v2.otf2, run.otf2"));
  }

  @Test
  public void threadsWithoutMpiAreOneRankWithALoadBalance() throws IOException {
    Trace trace =
        otf(
            "1,2",
            "DP1NM\"p\" DP2NM\"t\"PT1 DF1G0NM\"main\" ",
            "0 *1 E1 0 *2 E1 a *2 L1 14 *1 L1 ");
    assertEquals(List.of("p", "p / t"), Facts.rows(trace));
    assertEquals(List.of("main 2 30 30"), Facts.profile(trace));
    assertEquals(
        0.75, trace.diagnose(trace.everything()).efficiency().orElseThrow().loadBalance(), 1e-9);
  }

  @Test
  public void idsMayBeSparseAndHuge() throws IOException {
    Trace trace =
        otf(
            "7,fffffffe",
            "DP7NM\"a\" DPfffffffeNM\"b\" DFfffffff0G0NM\"main\" ",
            "0 *7 Efffffff0 SfffffffeL8TffffffffCfffffff1 a *fffffffe R7L8TffffffffCfffffff1 14 *7 Lfffffff0 ");
    assertEquals(List.of("main 1 20 20"), Facts.profile(trace));
    assertEquals(List.of("0@0>1@10 4294967295 8"), Facts.arrows(trace));
    Trace other =
        otf2(
            1,
            archive -> {
              archive.region(-2, "far", Otf2Archive.USER);
              archive.events(0).at(0).begin(ENTER, 0xfffffffeL).end();
              archive.events(0).at(1000).begin(LEAVE, 0xfffffffeL).end();
            });
    assertEquals(List.of("far 1 1 1"), Facts.profile(other));
  }

  @Test
  public void theRunBeginsAtItsFirstEventAndNotAtTheDeclaredStart() throws IOException {
    long days = 9 * 86_400_000_000_000L;
    Trace trace = otf2(1, archive -> call(archive.events(0), days, days + 5000));
    assertEquals(5000, trace.info().durationNanos());
    assertEquals(List.of(), Facts.problems(trace));
  }

  @Test
  public void aClockAboveTwoToThe63IsAsGoodAsAny() throws IOException {
    for (long start : new long[] {Long.MIN_VALUE + 1000, -1_000_000}) {
      Trace trace =
          otf2(
              2,
              archive -> {
                call(archive.events(0), start, start + 2000);
                call(archive.events(1), start + 2000, start + 5000);
              });
      assertEquals(List.of("main 2 5 5"), Facts.profile(trace));
      assertEquals(5000, trace.info().durationNanos());
      assertEquals(List.of(), Facts.problems(trace));
    }
  }

  @Test
  public void oneWildTimeSparesTheRest() throws IOException {
    long start = 1_700_000_000_000_000_000L;
    for (long wild : new long[] {0, start + (1L << 56), Long.MIN_VALUE + 5, -2}) {
      for (int place = 0; place < 3; place++) {
        int at = place;
        Trace trace =
            otf2(
                2,
                archive -> {
                  call(archive.events(1), start, start + 4000);
                  for (int step = 0; step < 3; step++) {
                    if (step == at) {
                      archive.events(0).at(wild).begin(84, 0).end();
                    }
                    if (step < 2) {
                      call(archive.events(0), start + 2000 * step, start + 2000 * step + 1000);
                    }
                  }
                });
        String name = Long.toUnsignedString(wild) + " at " + place;
        assertEquals(name, List.of("main 3 6 6"), Facts.profile(trace));
        assertEquals(name, 4000, trace.info().durationNanos());
        assertEquals(name, 1, trace.info().problems().size());
      }
    }
  }

  /** Records are indexed in batches of about a thousand, so some leaps fall on an end of one. */
  @Test
  public void aLeapIsToldFromAPauseWhereverItFalls() throws IOException {
    int calls = 1500;
    long leap = 1L << 40;
    Trace trace =
        otf2(
            2,
            archive -> {
              for (int i = 0; i < calls; i++) {
                call(archive.events(0), 2000L * i, 2000L * i + 1000);
                archive.events(0).at(leap).begin(ENTER, 0).end();
                archive.events(0).begin(LEAVE, 0).end();
                archive.events(0).at(2000L * i + 1000).begin(84, 0).end();
                call(archive.events(1), leap * i, leap * i + 1000);
                archive.events(1).at(leap * i + 2000).begin(84, 0).end();
              }
            });
    assertEquals(List.of("main " + 3 * calls + " 3000 3000"), Facts.profile(trace));
    assertEquals(List.of("time_leaps_ahead " + 2 * calls), Facts.problems(trace));
  }

  @Test
  public void aRecordOutOfOrderKeepsItsPlaceAndIsCounted() throws IOException {
    Trace trace = otf("1", "DP1NM\"p\" DF1G0NM\"f\" ", "a *1 E1 14 *1 L1 12 *1 E1 1e *1 L1 ");
    assertEquals(List.of("f 2 20 20"), Facts.profile(trace));
    assertEquals(List.of("time_steps_back 1"), Facts.problems(trace));
  }

  @Test
  public void countersOfDifferentModesStandSideBySide() throws IOException {
    Trace trace =
        otf(
            "1",
            "DP1NM\"p\" DCNT1G0NM\"flops\"P0U\"\" DCNT2G0NM\"heap\"P1U\"\" ",
            "0 *1 CNT1V64 CNT2V8 f4240 *1 CNT1V12c CNT2V8 ");
    CounterSummary flops = trace.counterSummaries(0, trace.everything()).get(0);
    CounterSummary heap = trace.counterSummaries(1, trace.everything()).get(0);
    assertEquals(200, flops.mean(), 1e-3);
    assertEquals(8, heap.mean(), 1e-9);
  }

  /** Each counter reads 10, 30 and 90, after 0, 1 and 4 s. */
  @Test
  public void theModeOfACounterSaysWhichTimeASampleSpeaksOf() throws IOException {
    // Accumulated: since the start, since the last sample, until the next.
    // Absolute: at a point, since the last sample, until the next.
    int[] modes = {0x00, 0x20, 0x30, 0x11, 0x21, 0x31};
    double[] areas = {90 - 10, 30 + 90, 10 + 30, 10 + 3 * 30, 30 + 3 * 90, 10 + 3 * 30};
    long second = 1_000_000_000;
    Trace trace =
        otf2(
            1,
            archive -> {
              Otf2File global = archive.global();
              for (int id = 0; id < modes.length; id++) {
                int name = archive.string("c" + id);
                global.begin(19, id, name, 0).bytes(0, modes[id], 4, 0).numbers(0, name).end();
                global.begin(20, id).bytes(1).numbers(id).bytes(2, 2).end();
              }
              for (long[] sample : new long[][] {{0, 10}, {second, 30}, {4 * second, 90}}) {
                Otf2File events = archive.events(0).at(sample[0]);
                for (int id = 0; id < modes.length; id++) {
                  events.begin(31, id).bytes(1, 4).numbers(sample[1]).end();
                }
              }
            });
    for (int i = 0; i < modes.length; i++) {
      Counter counter = trace.definitions().counters().get(i);
      assertEquals(
          counter.toString(),
          areas[(int) counter.id()] / 4,
          trace.counterSummaries(i, trace.everything()).get(0).mean(),
          1e-6);
    }
  }

  @Test
  public void aReceiveMayCompleteLateOutOfOrderOrNever() throws IOException {
    Trace trace =
        otf2(
            2,
            archive -> {
              for (int request = 1; request <= 3; request++) {
                archive.events(0).at(1000 * request).begin(SEND, 1, 0, 7, request).end();
                archive.events(1).at(0).begin(POST, request).end();
              }
              archive.events(1).at(5000).begin(COMPLETE, 0, 0, 7, 2, 2).end();
              archive.events(1).at(9_000_000).begin(COMPLETE, 0, 0, 7, 1, 1).end();
            });
    assertEquals(List.of("0@2>1@5 7 2", "0@1>1@9000 7 1"), Facts.arrows(trace));
    assertEquals(List.of("unmatched_send 1"), Facts.problems(trace));
  }

  @Test
  public void tenThousandTagsFromManyThreadsPairByTag() throws IOException {
    int threads = 16;
    int tags = 10_000;
    Trace trace =
        otf2(
            2,
            archive -> {
              for (int thread = 0; thread < threads; thread++) {
                Otf2File sender = archive.addThread(0);
                Otf2File receiver = archive.addThread(1);
                for (int tag = thread; tag < tags; tag += threads) {
                  sender.at(1000L * tag).begin(SEND, 1, 0, tag, 8).end();
                  receiver
                      .at(1000L * (tags + 1 + tag))
                      .begin(RECEIVE, 0, 0, tags - 1 - tag, 8)
                      .end();
                }
              }
            });
    assertEquals(List.of(), Facts.problems(trace));
    List<Message> messages = Facts.messages(trace);
    assertEquals(tags, messages.size());
    for (Message message : messages) {
      long tag = message.tag().orElseThrow();
      assertEquals(1000 * tag, message.sendNanos());
      assertEquals(1000 * (2 * tags - tag), message.receiveNanos());
    }
  }

  @Test
  public void aMessageToARankThatDoesNotExistIsCountedAndNotDrawn() throws IOException {
    Trace trace =
        otf2(
            2,
            archive -> {
              archive.events(0).at(0).begin(SEND, 99, 0, 7, 8).end();
              archive.events(0).at(1000).begin(SEND, 1, 0, 7, 16).end();
              archive.events(1).at(2000).begin(RECEIVE, 0, 0, 7, 16).end();
            });
    assertEquals(List.of("0@1>1@2 7 16"), Facts.arrows(trace));
    assertEquals(List.of("unknown_peer 1"), Facts.problems(trace));
  }
}
