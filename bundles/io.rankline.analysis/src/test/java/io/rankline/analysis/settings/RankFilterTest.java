package io.rankline.analysis.settings;

import static io.rankline.analysis.settings.RankFilter.ALL;
import static io.rankline.analysis.settings.RankFilter.Syntax.NAME;
import static io.rankline.analysis.settings.RankFilter.Syntax.PATTERN;
import static io.rankline.analysis.settings.RankFilter.Syntax.RANKS;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Selection;
import io.rankline.model.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.Test;

public class RankFilterTest {
  private static final List<Location> LOCATIONS = Examples.locations(8, 2);

  /** Each location that passes, as rank.thread. */
  private static String passing(RankFilter filter) {
    return filter.apply(Examples.all(LOCATIONS), LOCATIONS).locations().stream()
        .map(LOCATIONS::get)
        .map(location -> location.rank() + "." + location.thread())
        .collect(Collectors.joining(" "));
  }

  @Test
  public void readsListsOfRanks() {
    assertEquals("0.0 0.1 3.0 3.1 7.0 7.1", passing(ALL.showing(RANKS, " 0 - 5:3 , 7 ")));
    assertEquals("6.0 6.1 7.0 7.1", passing(ALL.showing(RANKS, "6-")));
  }

  @Test
  public void readsPatternsAsHpcviewerDoes() {
    assertEquals("3.0 3.1 5.0 5.1 7.0 7.1", passing(ALL.showing(PATTERN, "3:7:2")));
    assertEquals("0.1 4.1", passing(ALL.showing(PATTERN, "::4,1")));
    assertEquals("6.0 7.0", passing(ALL.showing(PATTERN, "6:").hiding(PATTERN, ",1")));
  }

  @Test
  public void findsNodesProcessesAndThreadsByName() {
    assertEquals("4.0 5.0 6.0 7.0", passing(ALL.showing(NAME, "NODE1").hiding(NAME, "w*r ?")));
    assertEquals("2.0 2.1", passing(ALL.showing(NAME, "rank 2")));
  }

  @Test
  public void takesOneLineForRanksOrElseAName() {
    assertEquals(ALL, RankFilter.typed("  "));
    assertEquals("1.0 1.1 2.0 2.1", passing(RankFilter.typed("1,2")));
    assertEquals("5.0 5.1", passing(RankFilter.typed("Rank 5")));
  }

  @Test
  public void refusesWhatItCannotRead() {
    for (String text : List.of("", "x", "5-3", "1,,2", "0:9:0", "-1", "1,2,3x", "99999999999")) {
      for (RankFilter.Syntax syntax : List.of(RANKS, PATTERN)) {
        String said =
            assertThrows(IllegalArgumentException.class, () -> ALL.showing(syntax, text))
                .getMessage();
        assertTrue(said, said.endsWith("not '" + text + "'"));
      }
    }
  }

  @Test
  public void showingAndHidingOnePatternDivideTheLocationsAsALoopDoes() {
    Random random = new Random(1);
    List<Location> locations = Examples.locations(40, 3);
    for (int round = 0; round < 300; round++) {
      int min = random.nextInt(45);
      int max = min + random.nextInt(45);
      int stride = 1 + random.nextInt(6);
      int thread = random.nextInt(3);
      List<Integer> chosen = new ArrayList<>();
      for (int rank = min; rank <= Math.min(max, 39); rank += stride) {
        chosen.add(3 * rank + thread);
      }
      Selection all = Examples.all(locations);
      List<Integer> others = new ArrayList<>(all.locations());
      others.removeAll(chosen);

      String text = min + ":" + max + ":" + stride + "," + thread;
      assertEquals(text, chosen, ALL.showing(PATTERN, text).apply(all, locations).locations());
      assertEquals(text, others, ALL.hiding(PATTERN, text).apply(all, locations).locations());
    }
  }

  @Test
  public void wildcardsMatchAsARegularExpressionDoes() {
    Random random = new Random(2);
    for (int round = 0; round < 20_000; round++) {
      String wanted = word(random, "ab*?");
      String name = word(random, "ab*");
      boolean expected =
          name.contains(wanted) || name.matches(wanted.replace('?', '.').replace("*", ".*"));
      assertEquals(wanted + " on " + name, expected, NameSearch.of(wanted).test(name));
    }
  }

  private static String word(Random random, String letters) {
    return random
        .ints(random.nextInt(7), 0, letters.length())
        .mapToObj(i -> letters.substring(i, i + 1))
        .collect(Collectors.joining());
  }

  @Test
  public void rangesMayOverlapAndComeInAnyOrder() {
    assertEquals(
        "1.0 2.0 3.0 4.0 5.0 7.0",
        passing(ALL.showing(RANKS, "2,1-4,1,5-7:2").hiding(PATTERN, ",1")));
  }

  @Test(timeout = 30_000)
  public void aLongListOfRanksIsNotWalkedForEachLocation() {
    List<Location> many = Examples.locations(200_000, 1);
    List<Integer> even = IntStream.range(0, 100_000).mapToObj(half -> 2 * half).toList();
    RankFilter filter = RankFilter.typed(RankFilter.listOf(even));
    assertEquals(even, filter.apply(Examples.all(many), many).locations());
  }
}
