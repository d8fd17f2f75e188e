package io.rankline.tests.remote;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;

import io.rankline.analysis.Clocks;
import io.rankline.analysis.Hidden;
import io.rankline.analysis.Profile;
import io.rankline.analysis.Trace;
import io.rankline.model.Progress;
import io.rankline.model.RemotePath;
import io.rankline.model.TraceException;
import io.rankline.remote.Askpass;
import io.rankline.remote.LinkLostException;
import io.rankline.remote.RemoteTrace;
import io.rankline.tests.Impatient;
import io.rankline.tests.writers.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.Timeout;

/** Logging in, cancelling, and what goes wrong on the way. */
public class LinkTest {
  @Rule public final FarSide far = new FarSide();
  @Rule public final Timeout neverHangs = Timeout.seconds(300);

  @Test
  public void aLinkThatIsKilledDuringAQueryIsNamedAndComesBackWithItsEdits() throws Exception {
    Path file = far.write("alog", new Run(1, 4, 5));
    try (RemoteTrace remote = far.open(file)) {
      CompletableFuture<Boolean> told = new CompletableFuture<>();
      remote.whenLost(() -> told.complete(true));
      Trace edited = edit(remote.queries());
      Profile expected = profile(edit(far.openHere(file)));
      assertEquals(expected, profile(edited));

      CompletableFuture<Profile> query = stalledQuery(remote, edited);
      far.signalSsh("KILL");
      Throwable fault = assertThrows(CompletionException.class, query::join).getCause();
      assertEquals(LinkLostException.class, fault.getClass());
      assertContains(fault, FarSide.address(file) + ": the link to cluster was lost");
      assertTrue(told.join());
      assertThrows(LinkLostException.class, () -> profile(edited));
      assertEquals(edit(far.openHere(file)).everything(), edit(remote.queries()).everything());

      remote.reconnect(far.ssh(), Progress.NONE);
      assertEquals(Optional.empty(), remote.loss());
      assertEquals(expected, profile(edited));

      Files.write(file, Files.readAllBytes(far.write("alog", new Run(2, 4, 6))));
      assertContains(
          assertThrows(TraceException.class, () -> remote.reconnect(far.ssh(), Progress.NONE)),
          "has changed since it was opened");
    }
  }

  private static Trace edit(Trace trace) {
    return trace
        .withClocks(Clocks.RECORDED.with(List.of(1), clock -> clock.offset(5000)))
        .hiding(Hidden.regions(Set.of(1)));
  }

  private static Profile profile(Trace trace) {
    return trace.profile(trace.everything());
  }

  /** A query that has been asked, and whose answer cannot arrive. */
  private CompletableFuture<Profile> stalledQuery(RemoteTrace remote, Trace trace)
      throws IOException, InterruptedException {
    far.signalSsh("STOP");
    long before = remote.cost().bytes();
    CompletableFuture<Profile> query = CompletableFuture.supplyAsync(() -> profile(trace));
    while (remote.cost().bytes() == before) {
      Thread.sleep(5);
    }
    return query;
  }

  @Test
  public void aQueryIsCancelledWithoutWaitingForTheFarSideAndTheNextWorks() throws Exception {
    try (RemoteTrace remote = far.open(FarSide.EXAMPLE)) {
      AtomicBoolean stale = new AtomicBoolean();
      CompletableFuture<Profile> query =
          stalledQuery(remote, remote.queries().cancellableBy(stale::get));
      stale.set(true);
      Throwable fault = assertThrows(CompletionException.class, query::join).getCause();
      assertEquals(CancellationException.class, fault.getClass());
      far.signalSsh("CONT");

      // More steps than the far side remembers.
      Trace edited = edit(remote.queries());
      Profile expected = profile(edit(far.openHere(FarSide.EXAMPLE)));
      assertEquals(expected, profile(edited));
      for (int i = 0; i < 100; i++) {
        profile(remote.queries().cutAtDepth(1));
      }
      assertEquals(expected, profile(edited));
    }
  }

  @Test
  public void indexingReportsProgressAndCanBeCancelled() throws IOException {
    RemotePath address = FarSide.address(far.write("otf", Run.ofEvents(8, 400_000)));
    List<Double> fractions = new CopyOnWriteArrayList<>();
    Progress impatient = new Impatient(fractions, 1);
    assertThrows(
        CancellationException.class, () -> RemoteTrace.open(address, far.ssh(), impatient));
    assertTrue(fractions.toString(), fractions.get(0) > 0 && fractions.get(0) < 1);
  }

  @Test
  public void thePathsOfTheTraceAndOfRanklineAreNeverRun() throws IOException {
    String name = "-a b'; touch x; $(touch x) `touch x` \"!\\ %41\n";
    Path folder = Files.createDirectory(far.path(name));
    Path file = Files.copy(far.write("alog", new Run(1, 2, 2)), folder.resolve("t.alog"));
    try (RemoteTrace remote = far.open(folder)) {
      assertEquals(FarSide.address(file), remote.queries().info().file());
    }
    String program = name.strip().replace("touch x", "touch " + far.path("ran"));
    far.ssh().hosts().setProgram("cluster", program);
    assertContains(assertThrows(TraceException.class, () -> far.open(file)), "at " + program);
    assertFalse(Files.exists(far.path("ran")));
  }

  @Test
  public void namesAMissingTraceAndAMissingBrokenOrDifferentRankline() throws IOException {
    Path gone = far.path("gone");
    assertEquals(
        "ssh://cluster" + gone + ": no such file or folder",
        assertThrows(TraceException.class, () -> far.open(gone)).getMessage());
    assertContains(failureWith(gone), "cluster has no Rankline at " + gone, "unpack");
    assertContains(
        failureWith(far.script("broken", "echo 'there is no java' >&2; exit 1")),
        "Rankline does not start on cluster (there is no java)");
    assertContains(
        failureWith(far.script("other", "echo rankline-link 0 9.9; cat >/dev/null")),
        "cluster has ",
        "Rankline 9.9",
        "unpack");
  }

  private TraceException failureWith(Path program) throws TraceException {
    far.ssh().hosts().setProgram("cluster", program.toString());
    return assertThrows(TraceException.class, () -> far.open(FarSide.EXAMPLE));
  }

  @Test
  public void aPassphraseIsAskedThroughAskpassAndCanBeRefused() throws IOException {
    assumeTrue("needs releng/test-cluster", FarSide.REAL_SSH.isPresent());
    RemotePath address = new RemotePath("", "locked", 0, FarSide.EXAMPLE.toString());
    List<String> questions = new ArrayList<>();
    Iterator<String> answers = List.of("wrong", "open sesame").iterator();
    try (Askpass askpass =
        new Askpass(
            far.newFolder().toPath(),
            question -> {
              questions.add(question);
              return answers.hasNext() ? Optional.of(answers.next()) : Optional.empty();
            })) {
      RemoteTrace.open(address, far.ssh().with(askpass.environment()), Progress.NONE).close();
      assertEquals(2, questions.size());
      assertTrue(questions.get(0), questions.get(0).contains("passphrase"));
      assertContains(
          assertThrows(
              TraceException.class,
              () ->
                  RemoteTrace.open(address, far.ssh().with(askpass.environment()), Progress.NONE)),
          "ssh cannot log in to locked",
          "Permission denied");
    }
  }

  private static void assertContains(Throwable fault, String... parts) {
    for (String part : parts) {
      assertTrue(fault.getMessage(), fault.getMessage().contains(part));
    }
  }
}
