package io.rankline.remote;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class AskpassTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void leavesNothingInAFolderThatCannotHoldPipes() throws IOException {
    Path zip = folder.getRoot().toPath().resolve("parent.zip");
    try (FileSystem files = FileSystems.newFileSystem(zip, Map.of("create", true))) {
      Path parent = files.getPath("/");
      assertThrows(
          UnsupportedOperationException.class, () -> new Askpass(parent, _ -> Optional.empty()));
      try (Stream<Path> left = Files.list(parent)) {
        assertEquals(List.of(), left.toList());
      }
    }
  }
}
