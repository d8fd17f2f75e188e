package io.rankline.analysis.settings;

import io.rankline.analysis.Selection;
import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.EventType;
import io.rankline.model.Location;
import io.rankline.model.Region;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Definitions and random edits for the tests of the settings. */
final class Examples {
  /** Names that JSON, a terminal or a file system could take for something else. */
  private static final List<String> NAMES =
      List.of(
          "solve", "MPI_Send", "a \"b\" \\c", "<b>&amp;", "größe µ 計算 😀", "a\nb\0", "null", "1e3");

  private Examples() {}

  /** Four ranks to a node. Ids differ from indices. */
  static List<Location> locations(int ranks, int threads) {
    List<Location> all = new ArrayList<>();
    for (int rank = 0; rank < ranks; rank++) {
      for (int thread = 0; thread < threads; thread++) {
        all.add(
            new Location(
                1000L * thread + rank,
                thread == 0 ? "Master" : "Worker " + thread,
                "Rank " + rank,
                "node" + rank / 4,
                Location.Kind.THREAD,
                rank,
                thread,
                all.size() - thread,
                true));
      }
    }
    return all;
  }

  static Definitions definitions(List<Location> locations, String... regions) {
    return new Definitions(
        "otf",
        1,
        locations,
        Arrays.stream(regions).map(name -> Region.of(0, name, "", null)).toList(),
        List.of(),
        List.of(),
        List.of(),
        List.of(new EventType("tick", EventKind.MARKER, List.of(), Definitions.NO_COLOR)),
        List.of(),
        Set.of(),
        Map.of());
  }

  static Selection all(List<Location> locations) {
    return new Selection(0, 1, IntStream.range(0, locations.size()).boxed().toList());
  }

  static LegendKey region(String name) {
    return new LegendKey(LegendKey.Kind.REGION, name);
  }

  static String name(Random random) {
    return NAMES.get(random.nextInt(NAMES.size()));
  }

  static LegendEdits edited(LegendEdits edits, Random random) {
    LegendKey.Kind kind = LegendKey.Kind.values()[random.nextInt(4)];
    LegendKey key =
        new LegendKey(kind, kind.ordinal() < 2 ? name(random) : "" + (random.nextInt(4) - 1));
    return switch (random.nextInt(4)) {
      case 0 -> edits.rename(key, name(random));
      case 1 -> edits.recolor(List.of(key), random.nextInt());
      case 2 -> edits.hide(List.of(key), random.nextBoolean());
      default -> edits.reset(List.of(key));
    };
  }
}
