package io.rankline.formats.slog;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import io.rankline.model.TraceException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The rules of the SLOG profile, in memory and in a file. */
public class ProfileTableTest {
  /** Six cells of 35 bytes, and a line end. */
  private static final int ROW_BYTES = 211;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private static ProfileEntry entry(int type, Piece piece, String... arguments) {
    return ProfileEntry.of(type, piece, "state", "f" + type, "red", arguments);
  }

  private static ProfileTable table(ProfileEntry... entries) {
    ProfileTable table = new ProfileTable();
    Stream.of(entries).forEach(table::add);
    return table;
  }

  @Test
  public void textsAreCutAndTidied() {
    assertEquals(
        new ProfileEntry(1, Piece.WHOLE, "***", "<MPI Init", "red", List.of("size()")),
        ProfileEntry.of(1, Piece.WHOLE, "***", "<MPI\tInit()", "red:", "size()"));
    assertEquals(
        "x".repeat(32), ProfileEntry.of(1, Piece.END, "", "x".repeat(32) + "-y", "").label());
    assertEquals("é".repeat(16), ProfileEntry.of(1, Piece.END, "", "é".repeat(20), "").label());
  }

  @Test
  public void aKeyIsTakenOnceWhateverItsValue() {
    ProfileTable table = table(entry(7, Piece.WHOLE), entry(7, Piece.of(true, false)));
    ProfileEntry twin = entry(7, Piece.WHOLE, "size");
    assertTrue(table.hasKeyOf(twin) && twin.hasKeyOf(entry(7, Piece.WHOLE)));
    assertFalse(twin.hasValueOf(entry(7, Piece.WHOLE)));
    assertTrue(twin.hasValueOf(entry(7, Piece.END, "size")));
    assertThrows(IllegalArgumentException.class, () -> table.add(twin));
    assertEquals(List.of(entry(7, Piece.WHOLE), entry(7, Piece.BEGIN)), table.entries());
    assertEquals(Optional.empty(), table.find(7, Piece.MIDDLE));
  }

  @Test
  public void itPrintsAsTheLibraryDoes() {
    ProfileTable table =
        table(
            entry(9, Piece.WHOLE),
            entry(9, Piece.END, "src", "size"),
            entry(9, Piece.MIDDLE),
            entry(9, Piece.BEGIN),
            entry(2, Piece.WHOLE));
    table.sort();
    assertEquals(
        """
         def[0] = [ 2, (1, 1), state, f2, red ]
         def[1] = [ 9, (1, 0), state, f9, red ]
         def[2] = [ 9, (0, 0), state, f9, red ]
         def[3] = [ 9, (0, 1), state, f9, red : ( "src" "size" )  ]
         def[4] = [ 9, (1, 1), state, f9, red ]
        """,
        table.toString());
  }

  @Test
  public void piecesMustAgreeWithTheirWhole() {
    ProfileEntry begin = entry(3, Piece.BEGIN, "a");
    ProfileEntry end = entry(3, Piece.END, "b");
    assertEquals(List.of(), table(entry(3, Piece.WHOLE, "a", "b"), end, begin).inconsistencies());
    assertEquals(1, table(entry(3, Piece.WHOLE, "b", "a"), end, begin).inconsistencies().size());
    assertEquals(List.of(), table(begin, end, entry(2, Piece.WHOLE)).inconsistencies());
    assertEquals(2, table(begin, end, entry(4, Piece.WHOLE)).inconsistencies().size());
    assertEquals(
        1,
        table(begin, ProfileEntry.of(3, Piece.END, "state", "f3", "blue"))
            .inconsistencies()
            .size());
  }

  @Test
  public void compressingKeepsTheUsedAndTheirWholes() {
    ProfileTable table =
        table(
            entry(5, Piece.WHOLE),
            entry(3, Piece.WHOLE),
            entry(3, Piece.END),
            entry(3, Piece.BEGIN));
    table.setUsed(3, Piece.BEGIN, true);
    table.setUsed(8, Piece.WHOLE, true);
    table.compress();
    assertEquals(List.of(entry(3, Piece.BEGIN), entry(3, Piece.WHOLE)), table.entries());
    assertTrue(table.isUsed(3, Piece.WHOLE));
    assertFalse(table.isUsed(8, Piece.WHOLE));
  }

  private static FileChannel withHeader(Path file) throws IOException {
    Files.write(file, ByteBuffer.allocate(74).putInt(4, 9).array());
    return FileChannel.open(file, StandardOpenOption.WRITE).position(74);
  }

  @Test
  public void reservedRowsTakeEntriesWhileRecordsAreWritten() throws IOException {
    Path file = folder.newFile().toPath();
    ProfileTable table = table(entry(5, Piece.WHOLE));
    try (FileChannel channel = withHeader(file)) {
      assertThrows(TraceException.class, () -> ProfileTable.read(file));
      StoredProfile stored = table.write(channel, 1);
      channel.write(ByteBuffer.wrap(new byte[] {42}));
      assertEquals(74 + 4 + 2 * ROW_BYTES + 1, channel.position());
      assertEquals(List.of(entry(5, Piece.WHOLE)), ProfileTable.read(file).entries());

      assertThrows(IllegalArgumentException.class, () -> stored.add(entry(5, Piece.WHOLE)));
      assertThrows(IllegalArgumentException.class, () -> stored.add(entry(1, Piece.WHOLE, "a")));
      stored.add(entry(1, Piece.WHOLE));
      assertThrows(IllegalStateException.class, () -> stored.add(entry(2, Piece.WHOLE)));
      assertEquals(
          List.of(entry(5, Piece.WHOLE), entry(1, Piece.WHOLE)), ProfileTable.read(file).entries());

      table.add(entry(6, Piece.WHOLE));
      assertThrows(IllegalStateException.class, stored::rewrite);
      table.setUsed(1, Piece.WHOLE, true);
      table.compress();
      stored.rewrite();
    }
    assertEquals(List.of(entry(1, Piece.WHOLE)), ProfileTable.read(file).entries());
    assertEquals(42, Files.readAllBytes(file)[74 + 4 + 2 * ROW_BYTES]);
  }

  @Test
  public void aLongLabelOfAnArgumentFailsBeforeAnythingIsWritten() throws IOException {
    try (FileChannel channel = withHeader(folder.newFile().toPath())) {
      ProfileTable table = table(entry(1, Piece.WHOLE), entry(2, Piece.WHOLE, "x".repeat(34)));
      assertThrows(IllegalArgumentException.class, () -> table.write(channel, 0));
      assertEquals(74, channel.size());
    }
  }

  @Test
  public void anyTableReadsBack() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    Supplier<String> text = () -> "aé _(9".repeat(4).substring(random.nextInt(25));
    for (int trial = 0; trial < 50; trial++) {
      ProfileTable table = new ProfileTable();
      for (int type : random.ints(random.nextInt(20), 0, 65_536).distinct().toArray()) {
        List<String> arguments = Stream.generate(text).limit(random.nextInt(4)).toList();
        table.add(
            new ProfileEntry(
                type, Piece.of(random.nextInt(4)), text.get(), text.get(), text.get(), arguments));
      }
      Path file = folder.newFile().toPath();
      try (FileChannel channel = withHeader(file)) {
        table.write(channel, random.nextInt(3));
      }
      assertEquals(table.entries(), ProfileTable.read(file).entries());
    }
  }
}
