package io.rankline.tests.readers;

import static io.rankline.tests.readers.Workspace.filesIn;
import static org.junit.Assert.assertEquals;

import io.rankline.analysis.ClusterIndexing;
import io.rankline.analysis.Trace;
import io.rankline.analysis.Traces;
import io.rankline.model.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Assert;
import org.junit.Rule;
import org.junit.Test;

/** What only goes wrong when tasks or users share an index. */
public class ClusterIndexingTest {
  @Rule public final Workspace workspace = new Workspace();

  /** Two ranks meet the undefined functions 7 and 8 in opposite order, and one send stays alone. */
  private Path twoRanks() throws IOException {
    return workspace.otf(
        "1:1\n2:2\n",
        "DTR3b9aca00\nDP1NM\"a\"\nDP2NM\"b\"\n",
        "0\n*1\nE7\n3e8\n*1\nE8\nS2L8T0C0\n7d0\n*1\nL\nL\n",
        "0\n*2\nE8\nfa0\n*2\nL\nE7\n1f40\n*2\nL\n");
  }

  @Test
  public void tasksAgreeOnWhatTheTraceLeavesUndefined() throws IOException {
    Path main = twoRanks();
    try (Trace trace = SharedIndexingTest.indexInShares(main, workspace.folder(), 2)) {
      assertEquals(List.of("region 7 2 6 5", "region 8 2 5 5"), Facts.profile(trace));
      assertEquals(Facts.problems(workspace.open(main)), Facts.problems(trace));
    }
  }

  @Test
  public void indexingAnotherTraceLeavesWorkInProgressAlone() throws IOException {
    Path cache = workspace.folder();
    ClusterIndexing indexing = ClusterIndexing.of(twoRanks(), cache, null);
    indexing.by(2).run("read", 0, Progress.NONE);
    Traces.open(twoRanks(), cache, Progress.NONE).close();
    assertEquals(List.of(1), indexing.by(2).missing("read"));
  }

  @Test
  public void aColleagueUsesTheTeamsIndexWithoutBuildingOne() throws IOException {
    Path main = twoRanks();
    Path team = workspace.folder();
    ClusterIndexing.of(main, workspace.folder(), team).finish(Progress.NONE);
    Path colleagues = workspace.folder();
    Progress noBuild = _ -> Assert.fail("it is indexed again");
    ClusterIndexing.of(main, colleagues, team).finish(noBuild);
    try (Trace trace = Traces.open(main, colleagues, noBuild)) {
      assertEquals(9, trace.info().events());
    }

    // A trace that has changed gets an index in the user's own cache, and the team's stays.
    List<Path> before = filesIn(team);
    Files.writeString(main.resolveSibling("run.2.events"), "0\n*2\nE8\nfa0\n*2\nL\n");
    try (Trace trace = Traces.open(main, colleagues, Progress.NONE)) {
      assertEquals(7, trace.info().events());
    }
    assertEquals(before, filesIn(team));
  }
}
