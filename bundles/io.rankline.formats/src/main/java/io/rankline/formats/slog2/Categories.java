package io.rankline.formats.slog2;

import io.rankline.formats.input.BinaryInput;
import io.rankline.formats.mpe.Cargo;
import io.rankline.model.Definitions;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventKind;
import io.rankline.model.EventType;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.model.Region;
import io.rankline.model.RegionNames;
import it.unimi.dsi.fastutil.ints.Int2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The categories of drawables, as regions and types of event. Any thread may ask. */
final class Categories {
  static final int EVENT = 0;
  static final int STATE = 1;
  static final int ARROW = 2;

  private static final int LEAST_BYTES = 22;
  private static final int SUMMARY_BYTES = 16;
  private static final int RGB = 0xffffff;

  /** A category as the file has it. */
  record Stored(
      int index, String name, int topology, int color, List<String> texts, String letters) {}

  /**
   * A category, ready for decoding.
   *
   * @param target the region of a state, or the type of an event
   */
  record Category(int topology, int target, Cargo cargo, Cargo.Field tag, Cargo.Field size) {}

  private final Path file;
  private final DefinitionsBuilder definitions;
  private final Int2ObjectOpenHashMap<Category> defined = new Int2ObjectOpenHashMap<>();
  private final Map<List<Integer>, Category> standIns = new ConcurrentHashMap<>();

  Categories(Path file, List<Stored> stored, DefinitionsBuilder definitions) {
    this.file = file;
    this.definitions = definitions;
    for (Stored category : stored) {
      defined.put(category.index(), define(category));
    }
  }

  /** Reads the table, by index and without the categories of shadows. */
  static List<Stored> read(BinaryInput in, boolean hasSummaries) throws IOException {
    Int2ObjectMap<Stored> categories = new Int2ObjectAVLTreeMap<>();
    for (int left = in.nextCount(LEAST_BYTES); left > 0; left--) {
      int index = in.nextInt();
      String name = in.nextText(in.nextShort()).strip();
      int topology = in.nextInt();
      int color = in.nextInt() & RGB;
      in.take(2); // whether the colour may change, and the width of a line
      List<String> texts = new ArrayList<>();
      for (int count = in.nextShort(); count > 0; count--) {
        texts.add(in.nextText(in.nextShort()));
      }
      int count = in.nextShort();
      int at = in.take(count);
      String letters = new String(in.bytes(), at, count, StandardCharsets.ISO_8859_1);
      for (int methods = in.nextShort(); methods > 0; methods--) {
        in.nextInt();
      }
      in.take(hasSummaries ? SUMMARY_BYTES : 0);
      if (index >= 0) {
        categories.put(index, new Stored(index, name, topology, color, texts, letters));
      }
    }
    return List.copyOf(categories.values());
  }

  private Category define(Stored stored) {
    String name = stored.name().isEmpty() ? "category " + stored.index() : stored.name();
    Cargo cargo = new Cargo(stored.texts(), stored.letters(), definitions);
    Cargo.Field none = new Cargo.Field(0, 0);
    if (stored.topology() == ARROW) {
      return new Category(ARROW, 0, cargo, cargo.take("msg_tag"), cargo.take("msg_size"));
    }
    if (stored.topology() == EVENT) {
      EventType type = new EventType(name, EventKind.MARKER, List.of(), stored.color());
      return new Category(EVENT, definitions.addEventType(type), cargo, none, none);
    }
    String group = RegionNames.isMpeNameOfMpiCall(name) ? "MPI" : "";
    Region region = Region.of(stored.index(), name, group, null).withStyle(stored.color(), "");
    return new Category(STATE, definitions.addRegion(region), cargo, none, none);
  }

  /**
   * The category of an index, or else a stand-in with the topology that a drawable seems to have.
   */
  Category get(int index, int likelyTopology, Problems problems) {
    Category known = defined.get(index);
    return known != null ? known : standIn(index, likelyTopology, problems);
  }

  private Category standIn(int index, int topology, Problems problems) {
    return standIns.computeIfAbsent(
        List.of(index, topology),
        _ -> {
          problems.add(
              ProblemKind.UNDEFINED_ID, () -> "category " + index + " in " + file.getFileName());
          return define(new Stored(index, "", topology, Definitions.NO_COLOR, List.of(), ""));
        });
  }
}
