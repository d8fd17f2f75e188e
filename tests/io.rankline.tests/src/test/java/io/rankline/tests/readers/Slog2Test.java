package io.rankline.tests.readers;

import static org.junit.Assert.assertEquals;

import io.rankline.analysis.Trace;
import io.rankline.tests.writers.Slog2File;
import io.rankline.tests.writers.Slog2File.Category;
import io.rankline.tests.writers.Slog2File.Drawable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;

/** SLOG-2 files small enough to work out by hand. */
public class Slog2Test {
  private static final int MAIN = 1;
  private static final int SOLVE = 2;
  private static final int CHECKPOINT = 3;
  private static final int MESSAGE = 4;
  private static final byte[] NONE = {};
  private static final List<Category> CATEGORIES =
      List.of(
          new Category(MAIN, "main", Slog2File.STATE, 0x123456, ""),
          new Category(SOLVE, "solve", Slog2File.STATE, 0xff0000, "d", "step="),
          new Category(CHECKPOINT, "checkpoint", Slog2File.EVENT, 0x00ff00, ""),
          new Category(
              MESSAGE, "message", Slog2File.ARROW, 0xffffff, "dd", "msg_tag=", ", msg_size="));

  /** Lines 0 and 7 are two communicators of rank 0. */
  private static final List<int[]> LINES =
      List.of(new int[] {1, 1}, new int[] {0, 0}, new int[] {7, 0});

  @Rule public final Workspace workspace = new Workspace();

  private static byte[] ints(int... values) {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * values.length);
    bytes.asIntBuffer().put(values);
    return bytes.array();
  }

  /** A leaf, and then the root with main on line 0 from 0 to 100. */
  private Path write(List<Drawable> loose, List<Drawable> nesting) throws IOException {
    Path file = workspace.folder().resolve("run.slog2");
    try (Slog2File out = new Slog2File(file, 6, CATEGORIES, List.of("world_rank"), LINES)) {
      out.node(0, loose, nesting);
      out.node(1, List.of(), List.of(Drawable.of(MAIN, NONE, 0, 0, 100, 0)));
    }
    return file;
  }

  @Test
  public void statesOfAllNodesAndOfAllLinesOfARankNest() throws IOException {
    Trace trace =
        workspace.open(
            write(
                List.of(Drawable.of(CHECKPOINT, NONE, 50, 1)),
                List.of(
                    Drawable.of(SOLVE, ints(2), 60, 7, 100, 7),
                    Drawable.of(SOLVE, ints(1), 0, 0, 30, 0))));
    assertEquals(List.of("Rank 0", "Rank 1"), Facts.rows(trace));
    assertEquals(
        List.of(
            "0@0 Enter main",
            "0@0 Enter solve step=1",
            "0@30 Leave solve",
            "1@50 checkpoint",
            "0@60 Enter solve step=2",
            "0@100 Leave solve",
            "0@100 Leave main"),
        Facts.events(trace));
    assertEquals(0x123456, Facts.region(trace, "main").color());
    assertEquals(List.of(), Facts.problems(trace));
  }

  @Test
  public void negativeNumbersAreNoRanks() throws IOException {
    Path file = workspace.folder().resolve("run.slog2");
    List<int[]> lines = List.of(new int[] {0, 5}, new int[] {1, -3});
    try (Slog2File out = new Slog2File(file, 6, CATEGORIES, List.of("pid"), lines)) {
      out.node(0, List.of(), List.of(Drawable.of(MAIN, NONE, 0, 0, 100, 0)));
    }
    assertEquals(
        List.of("0 Process -3", "1 Process 5"),
        workspace.open(file).definitions().locations().stream()
            .map(row -> row.rank() + " " + row.process())
            .toList());
  }

  @Test
  public void arrowsKeepTheirOwnEndsWhenTheyOvertake() throws IOException {
    List<Drawable> arrows =
        List.of(
            Drawable.of(MESSAGE, ints(5, 800), 10, 0, 90, 1),
            Drawable.of(MESSAGE, ints(5, 16), 20, 7, 30, 1));
    assertEquals(
        List.of("0@20>1@30 5 16", "0@10>1@90 5 800"),
        Facts.arrows(workspace.open(write(arrows, List.of()))));
  }

  @Test
  public void aCompositeCountsAsItsMembers() throws IOException {
    List<Drawable> members =
        List.of(
            Drawable.of(SOLVE, ints(1), 10, 0, 20, 0), Drawable.of(SOLVE, ints(1), 10, 1, 40, 1));
    Path file = write(List.of(), List.of(new Drawable(MAIN, NONE, new long[0], members)));
    assertEquals(List.of("main 1 100 90", "solve 2 40 40"), Facts.profile(workspace.open(file)));
  }

  @Test
  public void aStateThatEndsBeforeItBeginsIsSkipped() throws IOException {
    Trace trace =
        workspace.open(write(List.of(), List.of(Drawable.of(SOLVE, ints(1), 30, 0, 20, 0))));
    assertEquals(List.of("main 1 100 100"), Facts.profile(trace));
    assertEquals(List.of("malformed_record 1"), Facts.problems(trace));
  }

  @Test
  public void aFileThatHasLostItsTablesOpensWithoutNames() throws IOException {
    Path file = write(List.of(), List.of(Drawable.of(SOLVE, ints(1), 10, 0, 30, 0)));
    byte[] bytes = Files.readAllBytes(file);
    int directory = (int) ByteBuffer.wrap(bytes).getLong(72);
    Trace trace = workspace.open(Files.write(file, Arrays.copyOf(bytes, directory)));
    assertEquals(List.of("category 1 1 100 80", "category 2 1 20 20"), Facts.profile(trace));
    assertEquals(List.of("truncated_file 1", "undefined_id 2"), Facts.problems(trace));
  }
}
