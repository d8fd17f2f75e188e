package io.rankline.formats.slog;

import io.rankline.formats.input.BinaryInput;
import io.rankline.model.TraceException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The profile of a SLOG-1 file: the class, label, colour and argument labels of each type of
 * interval. Not for several threads at once.
 */
public final class ProfileTable {
  private final Map<Integer, ProfileEntry> entries = new LinkedHashMap<>();
  private final BitSet used = new BitSet();

  /** An empty table, which grows as needed. */
  public ProfileTable() {}

  /** One number for a type and a piece. */
  static int key(int type, Piece piece) {
    return type << 2 | piece.ordinal();
  }

  /** The table of a SLOG-1 file, with no entry marked as used. Of two with a key, the first. */
  public static ProfileTable read(Path file) throws TraceException {
    try {
      long size = Files.size(file);
      if (!Files.isRegularFile(file) || size < Header.BYTES) {
        throw new TraceException(file, "is no SLOG-1 file");
      }
      Header header = Header.read(file, size);
      if (!header.hasKnownVersion() || header.profile() < Header.BYTES) {
        throw new TraceException(
            file, header.hasKnownVersion() ? "has no profile" : "is no SLOG-1 file");
      }
      return BinaryInput.table(
          file, header.profile(), size, "the profile", in -> ProfileRows.read(in, header.isOld()));
    } catch (IOException fault) {
      throw TraceException.from(file, fault);
    }
  }

  /**
   * Writes the entries, in their present order, at a channel's position, and puts that offset into
   * the file's header. The channel is left after the table.
   *
   * @param reserved the number of blank rows to leave for {@link StoredProfile#add}
   * @throws IllegalArgumentException if a text is too long, or the position is inside the header.
   *     Nothing is written then.
   */
  public StoredProfile write(FileChannel file, int reserved) throws IOException {
    return new StoredProfile(this, file, reserved);
  }

  /**
   * Appends an entry, which is not yet used.
   *
   * @throws IllegalArgumentException if the table has one with its key, and stays as it is
   */
  public void add(ProfileEntry entry) {
    checkIsNew(entry);
    entries.put(entry.key(), entry);
  }

  void checkIsNew(ProfileEntry entry) {
    if (hasKeyOf(entry)) {
      throw new IllegalArgumentException(entry + " has the key of " + entries.get(entry.key()));
    }
  }

  /** Whether some entry has the type and piece of this one, whatever its value. */
  public boolean hasKeyOf(ProfileEntry entry) {
    return entries.containsKey(entry.key());
  }

  /** The entry with a key. */
  public Optional<ProfileEntry> find(int type, Piece piece) {
    return type >>> Character.SIZE != 0
        ? Optional.empty()
        : Optional.ofNullable(entries.get(key(type, piece)));
  }

  /** The entries in their present order. */
  public List<ProfileEntry> entries() {
    return List.copyOf(entries.values());
  }

  /** Says whether records have a key, for {@link #compress}. One without an entry is ignored. */
  public void setUsed(int type, Piece piece, boolean isUsed) {
    find(type, piece).ifPresent(entry -> used.set(entry.key(), isUsed));
  }

  /** Whether the entry with a key is marked as used. A file does not hold this mark. */
  public boolean isUsed(int type, Piece piece) {
    return find(type, piece).isPresent() && used.get(key(type, piece));
  }

  /** Orders the entries by type, and those of a type as begin, middle, end and whole. */
  public void sort() {
    List<ProfileEntry> sorted = new ArrayList<>(entries.values());
    sorted.sort(
        Comparator.comparingInt(ProfileEntry::type)
            .thenComparingInt(entry -> entry.piece().sortRank()));
    entries.clear();
    sorted.forEach(this::add);
  }

  /**
   * Sorts the table, and says in words where pieces and wholes disagree; nothing if they agree. A
   * run of pieces and the whole entry after it must share type, class, label and colour, and the
   * whole must have the argument labels of the pieces, joined in order.
   */
  public List<String> inconsistencies() {
    sort();
    List<String> faults = new ArrayList<>();
    ProfileEntry first = null;
    List<String> joined = new ArrayList<>();
    for (ProfileEntry entry : entries.values()) {
      if (first != null && (entry.type() != first.type() || !entry.hasTextsOf(first))) {
        faults.add(entry + " differs from the piece " + first);
      }
      if (!entry.isWhole()) {
        first = first == null ? entry : first;
        joined.addAll(entry.arguments());
        continue;
      }
      if (first != null && !entry.arguments().equals(joined)) {
        faults.add(entry + " does not have the arguments of the pieces before it: " + joined);
      }
      first = null;
      joined.clear();
    }
    return faults;
  }

  /** Sorts the table, and removes what is not used. A used piece keeps its type's whole entry. */
  public void compress() {
    sort();
    for (ProfileEntry entry : entries.values()) {
      if (used.get(entry.key())) {
        setUsed(entry.type(), Piece.WHOLE, true);
      }
    }
    entries.keySet().removeIf(key -> !used.get(key));
  }

  /** As the SLOG library prints it: a line such as {@code def[0] = [ 7, ... ]} for each entry. */
  @Override
  public String toString() {
    StringBuilder lines = new StringBuilder();
    int index = 0;
    for (ProfileEntry entry : entries.values()) {
      lines.append(" def[").append(index++).append("] = ").append(entry).append('\n');
    }
    return lines.toString();
  }
}
