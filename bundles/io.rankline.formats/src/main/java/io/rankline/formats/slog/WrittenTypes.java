package io.rankline.formats.slog;

import io.rankline.formats.color.StateStyles;
import io.rankline.formats.output.Names;
import io.rankline.model.Definitions;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.RecordStream;
import io.rankline.model.Region;
import io.rankline.model.TraceException;
import io.rankline.model.ValueType;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers the types of interval as they are first written, and makes their profile. */
final class WrittenTypes {
  static final int FORWARD = 1;
  static final int BACKWARD = 2;

  private static final int MOST_ARGUMENTS = 64;

  /**
   * What the record of a call has besides its place and times.
   *
   * @param arguments a group of values for each label of its type, up to the last that it has
   */
  record State(int type, byte[] arguments) {}

  private final Path file;
  private final Definitions definitions;
  private final Losses losses;
  private final ProfileTable profile = new ProfileTable();
  private final @Nullable State[] plain;
  private final Map<String, State> byName = new HashMap<>();
  private final List<Region> regions = new ArrayList<>();
  private final List<IntArrayList> labels = new ArrayList<>();
  private final boolean[] hasArrows = new boolean[BACKWARD + 1];

  WrittenTypes(Path file, Definitions definitions, Losses losses) {
    this.file = file;
    this.definitions = definitions;
    this.losses = losses;
    plain = new State[definitions.regions().size()];
  }

  State state(int region, List<RecordStream.Attribute> attributes) throws TraceException {
    State state = plain[region];
    if (state == null) {
      state = define(region);
    }
    return attributes.isEmpty() ? state : new State(state.type, arguments(state.type, attributes));
  }

  private State define(int index) throws TraceException {
    Region region = definitions.regions().get(index);
    State state = byName.get(region.name());
    if (state == null) {
      state = new State(BACKWARD + 1 + regions.size(), new byte[0]);
      if (state.type == Character.MAX_VALUE) {
        throw new TraceException(file, "SLOG holds at most 65,532 regions");
      }
      byName.put(region.name(), state);
      regions.add(region);
      labels.add(new IntArrayList());
    }
    plain[index] = state;
    return state;
  }

  /** An argument is an integer of 32 bits. */
  private byte[] arguments(int type, List<RecordStream.Attribute> attributes) {
    IntArrayList known = labels.get(type - BACKWARD - 1);
    List<RecordStream.Attribute> kept = new ArrayList<>();
    int groups = 0;
    for (RecordStream.Attribute one : attributes) {
      boolean fits =
          one.type().isNumber() && one.type() != ValueType.DOUBLE && one.bits() == (int) one.bits();
      if (fits && known.size() < MOST_ARGUMENTS && !known.contains(one.label())) {
        known.add(one.label());
      }
      if (fits && known.contains(one.label()) && kept.size() < MOST_ARGUMENTS) {
        kept.add(one);
        groups = Math.max(groups, known.indexOf(one.label()) + 1);
      }
    }
    losses.add(Loss.Kind.ATTRIBUTES, attributes.size() - kept.size());
    ByteBuffer bytes = ByteBuffer.allocate(groups * Short.BYTES + kept.size() * Integer.BYTES);
    for (int group = 0; group < groups; group++) {
      int label = known.getInt(group);
      List<RecordStream.Attribute> values =
          kept.stream().filter(one -> one.label() == label).toList();
      bytes.putShort((short) values.size());
      values.forEach(value -> bytes.putInt((int) value.bits()));
    }
    return bytes.array();
  }

  /** The type of an arrow, which is then in use. */
  int arrow(boolean backward) {
    int type = backward ? BACKWARD : FORWARD;
    hasArrows[type] = true;
    return type;
  }

  /** The table of the types in use. Call it once, after the last record. */
  ProfileTable profile() {
    add(
        ProfileEntry.of(FORWARD, Piece.WHOLE, "message", "forward arrow", "white"),
        hasArrows[FORWARD]);
    add(
        ProfileEntry.of(BACKWARD, Piece.WHOLE, "message", "backward arrow", "grey"),
        hasArrows[BACKWARD]);
    Names names = new Names(losses);
    Names others = new Names(losses);
    StateStyles styles = new StateStyles();
    int most = ProfileEntry.MOST_TEXT_BYTES;
    for (int i = 0; i < regions.size(); i++) {
      Region region = regions.get(i);
      // Viewers draw a class with this word in it as arrows.
      String category = others.fit(region.group().replaceAll("(?i)message", "msg"), most);
      List<String> arguments =
          labels
              .get(i)
              .intStream()
              .mapToObj(label -> others.fit(definitions.labels().get(label), most))
              .toList();
      add(
          new ProfileEntry(
              BACKWARD + 1 + i,
              Piece.WHOLE,
              category,
              names.fit(region.name(), most),
              styles.toWrite(region),
              arguments),
          true);
    }
    profile.compress();
    return profile;
  }

  private void add(ProfileEntry entry, boolean isUsed) {
    profile.add(entry);
    profile.setUsed(entry.type(), entry.piece(), isUsed);
  }
}
