package io.rankline.formats.picl;

import io.rankline.formats.color.StateStyles;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.Region;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntCollection;
import java.util.HashMap;
import java.util.Map;

/** The regions of states that a file only numbers. They take Upshot's default colours. */
final class NumberedStates {
  private final DefinitionsBuilder definitions;
  private final StateStyles styles = new StateStyles();
  private final Map<String, Integer> byName = new HashMap<>();
  private final Int2IntOpenHashMap regions = new Int2IntOpenHashMap();

  /**
   * Defines the states with these numbers.
   *
   * @param calls the names of PICL's own states that communicate, which are negative
   */
  NumberedStates(
      IntCollection numbers, Map<Integer, String> calls, DefinitionsBuilder definitions) {
    this.definitions = definitions;
    for (int number : numbers.intStream().sorted().toArray()) {
      String call = calls.get(number);
      regions.put(
          number,
          call != null ? define(number, call, "MPI") : define(number, "state_" + number, ""));
    }
  }

  /** The region of a name, which is defined if it is new. */
  int define(int id, String name, String group) {
    return byName.computeIfAbsent(
        name, _ -> definitions.addRegion(styles.styled(Region.of(id, name, group, null), ":")));
  }

  int region(int number) {
    return regions.get(number);
  }
}
