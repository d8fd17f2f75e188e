package io.rankline.tests.readers;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.ClusterIndexing;
import io.rankline.analysis.Trace;
import io.rankline.analysis.Traces;
import io.rankline.model.Progress;
import io.rankline.tests.writers.Run;
import io.rankline.tests.writers.TraceWriter;
import io.rankline.tests.writers.TraceWriters;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.Test;
import org.junit.runners.Parameterized;

/** Tasks that share nothing but a folder index every format as one process does. */
public class SharedIndexingTest extends ReaderCase {
  public SharedIndexingTest(TraceWriter writer) {
    super(writer);
  }

  @Parameterized.Parameters(name = "{0}")
  public static List<TraceWriter> writers() {
    return TraceWriters.all();
  }

  /** Does each share with a reader of its own, the last task first, and opens the result. */
  static Trace indexInShares(Path main, Path cache, int count) throws IOException {
    ClusterIndexing indexing = ClusterIndexing.of(main, cache, null);
    ClusterIndexing.Tasks follower = indexing.by(count);
    for (String stage : follower.stages()) {
      for (int task = count - 1; task >= 0; task--) {
        assertEquals(task + 1, follower.missing(stage).size());
        indexing.by(count).run(stage, task, Progress.NONE);
      }
    }
    follower.merge(Progress.NONE);
    assertTrue(indexing.isIndexed());
    return Traces.open(main, cache, Progress.NONE);
  }

  @Test
  public void threeTasksGiveTheSameAnswers() throws IOException {
    Run run = new Run(1, 11, 150);
    Path main = writer.write(run, workspace.folder());
    try (Trace shared = indexInShares(main, workspace.folder(), 3)) {
      assertHolds(run, shared, List.of());
      Trace alone = workspace.open(main);
      assertEquals(alone.events(5000, 500), shared.events(5000, 500));
      assertEquals(
          alone.eventsByType(alone.everything()), shared.eventsByType(shared.everything()));
    }
  }
}
