package io.rankline.formats.slog;

import io.rankline.formats.color.StateStyles;
import io.rankline.formats.input.BinaryInput;
import io.rankline.formats.input.IdTable;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.Problems;
import io.rankline.model.Region;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** What the profile and the record definitions say of each type of interval, for decoding. */
final class IntervalTypes {
  private static final int DEFINITION_BYTES = 7;

  /**
   * The records of one type and piece.
   *
   * @param backward whether an arrow starts at its receiver
   * @param labels of the arguments
   */
  record Layout(int associations, boolean backward, int[] labels) {}

  private final Path file;
  private final DefinitionsBuilder definitions;
  private final ProfileTable profile;
  private final Int2IntOpenHashMap associations;
  private final IdTable regions;

  IntervalTypes(
      Path file,
      ProfileTable profile,
      Int2IntOpenHashMap associations,
      DefinitionsBuilder definitions) {
    this.file = file;
    this.profile = profile;
    this.associations = associations;
    this.definitions = definitions;
    regions = IdTable.ofRegions(definitions);
    StateStyles styles = new StateStyles();
    for (ProfileEntry entry : profile.entries()) {
      if (!mentions(entry.category(), "message") && regions.find(entry.type()) < 0) {
        regions.put(entry.type(), definitions.addRegion(region(entry, styles)));
      }
    }
  }

  private static Region region(ProfileEntry entry, StateStyles styles) {
    String name = entry.label().isBlank() ? "state " + entry.type() : entry.label();
    // The converter from CLOG gives every state the same class.
    return entry.category().equals("state")
        ? styles.region(entry.type(), name, entry.color())
        : styles.styled(Region.of(entry.type(), name, entry.category(), null), entry.color());
  }

  private static boolean mentions(String text, String word) {
    return text.toLowerCase(Locale.ROOT).contains(word);
  }

  /** Reads the record definitions: the number of associations, by {@link ProfileTable#key}. */
  static Int2IntOpenHashMap readAssociations(BinaryInput in) throws IOException {
    Int2IntOpenHashMap counts = new Int2IntOpenHashMap();
    for (int left = in.nextCount(DEFINITION_BYTES); left > 0; left--) {
      int type = in.nextShort();
      int bebits = in.nextByte();
      BinaryInput.check(Piece.isValid(bebits));
      counts.put(ProfileTable.key(type, Piece.of(bebits)), in.nextShort());
      in.nextShort(); // the number of arguments, which a record's size tells too
    }
    return counts;
  }

  Layout layout(int type, Piece piece) {
    ProfileEntry entry = profile.find(type, piece).orElse(null);
    List<String> arguments = entry == null ? List.of() : entry.arguments();
    return new Layout(
        associations.get(ProfileTable.key(type, piece)),
        entry != null && mentions(entry.label(), "backward"),
        arguments.stream().mapToInt(definitions::label).toArray());
  }

  /** The label of an argument that the profile does not name, by its position from 0. */
  int unnamed(int position) {
    return definitions.label("argument " + (position + 1));
  }

  int region(int type, Problems problems) {
    // A state of a class such as "message passing" has no region yet.
    return regions.find(type) >= 0
        ? regions.find(type)
        : profile
            .find(type, Piece.WHOLE)
            .map(entry -> definitions.addRegion(region(entry, new StateStyles())))
            .orElseGet(() -> regions.require(type, problems, file));
  }
}
