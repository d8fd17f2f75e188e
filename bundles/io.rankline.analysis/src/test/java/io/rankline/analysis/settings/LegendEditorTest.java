package io.rankline.analysis.settings;

import static io.rankline.analysis.settings.Examples.region;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Hidden;
import io.rankline.model.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class LegendEditorTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private LegendEditor open(String trace) {
    Path root = folder.getRoot().toPath();
    return new LegendEditor(root.resolve(trace), root.resolve("config"));
  }

  @Test
  public void editsSurviveARestartAndBelongToOneTrace() {
    open("a.otf").change(edits -> edits.rename(region("solve"), " Solver "));

    assertEquals("Solver", open("a.otf").edits().name(region("solve"), "solve"));
    assertEquals(LegendEdits.NONE, open("b.otf").edits());
  }

  @Test
  public void hiddenThingsAreFoundByNameInARebuiltIndex() {
    LegendKey secondRank = new LegendKey(LegendKey.Kind.PROCESS, "1");
    LegendKey tick = new LegendKey(LegendKey.Kind.EVENT_TYPE, "tick");
    LegendEdits edits =
        LegendEdits.NONE.hide(List.of(region("b"), tick, LegendKey.ofTag(7), secondRank), true);
    List<Location> locations = Examples.locations(3, 2);

    assertEquals(
        new Hidden(Set.of(1), Set.of(0), Set.of(7L)),
        edits.hidden(Examples.definitions(locations, "a", "b")));
    assertEquals(Set.of(2), edits.hidden(Examples.definitions(locations, "c", "a", "b")).regions());
    assertEquals(List.of(0, 1, 4, 5), edits.apply(Examples.all(locations), locations).locations());
  }

  @Test
  public void theSearchKnowsBothNames() {
    List<LegendEntry> entries =
        List.of(new LegendEntry(region("f1"), "f1", 0), new LegendEntry(region("g"), "g", 1));
    LegendEdits edits = LegendEdits.NONE.rename(region("f1"), "Flux");

    assertEquals(entries.subList(0, 1), edits.search(entries, "LUX"));
    assertEquals(entries.subList(0, 1), edits.search(entries, "f1"));
  }

  @Test
  public void twoWorkbenchesKeepEachOthersEdits() {
    LegendEditor one = open("a.otf");
    LegendEditor other = open("a.otf");
    one.change(edits -> edits.rename(region("a"), "A"));
    other.change(edits -> edits.rename(region("b"), "B"));

    assertEquals(
        LegendEdits.NONE.rename(region("a"), "A").rename(region("b"), "B"), open("a.otf").edits());
  }

  @Test
  public void aFileThatCannotBeReadIsKeptUntilTheUserSetsItAside() throws IOException {
    Path file = open("a.otf").file();
    Files.createDirectories(file.getParent());
    String newer = "{\"format\": \"rankline-legend\", \"version\": 2}";
    Files.writeString(file, newer);

    LegendEditor legend = open("a.otf");
    legend.change(edits -> edits.hide(List.of(region("a")), true));

    assertTrue(legend.problem().orElseThrow().startsWith(file + ": was saved by a newer Rankline"));
    assertEquals(newer, Files.readString(file));
    assertEquals(newer, Files.readString(legend.setAsideAndSave()));
    assertEquals(Optional.empty(), legend.problem());
    assertTrue(open("a.otf").edits().of(region("a")).hidden());
  }

  @Test
  public void undoAndRedoWalkAListOfVersionsAndTheFileFollows() {
    Random random = new Random(1);
    LegendEditor legend = open("a.otf");
    List<LegendEdits> versions = new ArrayList<>(List.of(LegendEdits.NONE));
    int at = 0;
    for (int step = 0; step < 200; step++) {
      switch (random.nextInt(4)) {
        case 0 -> {
          legend.undo();
          at = Math.max(0, at - 1);
        }
        case 1 -> {
          legend.redo();
          at = Math.min(versions.size() - 1, at + 1);
        }
        default -> {
          LegendEdits next = Examples.edited(versions.get(at), random);
          legend.change(_ -> next);
          if (!next.equals(versions.get(at))) {
            versions.subList(++at, versions.size()).clear();
            versions.add(next);
          }
        }
      }
      assertEquals(versions.get(at), legend.edits());
      assertEquals(versions.get(at), open("a.otf").edits());
      assertEquals(at > 0, legend.canUndo());
      assertEquals(at < versions.size() - 1, legend.canRedo());
    }
  }
}
