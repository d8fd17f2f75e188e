package io.rankline.store.build;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The way in which Windows has a folder published. */
public class FoldersTest {
  @Rule public final TemporaryFolder scratch = new TemporaryFolder();

  @Test
  public void aFolderMovesFileByFileButNeverIntoAnother() throws IOException {
    Path folder = scratch.newFolder().toPath();
    Files.writeString(folder.resolve(Folders.SEAL), "s");
    Files.writeString(Files.createDirectory(folder.resolve("read-0")).resolve("events"), "e");
    Path taken = scratch.newFolder().toPath();
    assertThrows(FileAlreadyExistsException.class, () -> Folders.moveEach(folder, taken));
    Path place = folder.resolveSibling("index");
    Folders.moveEach(folder, place);
    assertEquals("s", Files.readString(place.resolve(Folders.SEAL)));
    assertEquals("e", Files.readString(place.resolve("read-0/events")));
    assertFalse(Files.exists(folder));
  }
}
