package io.rankline.tests.readers;

import io.rankline.tests.writers.Otf2Archive;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;

/** What a test puts into an OTF2 archive that has the regions 0, "main", and 1, "solve". */
interface Otf2Content {
  void addTo(Otf2Archive archive) throws IOException;

  /** Writes the archive into a folder, and returns its anchor. */
  default Path write(Path folder, int ranks, ByteOrder order) throws IOException {
    try (Otf2Archive archive = new Otf2Archive(folder, ranks, order, 1 << 18)) {
      archive.region(0, "main", Otf2Archive.USER);
      archive.region(1, "solve", Otf2Archive.USER);
      addTo(archive);
      return archive.anchor();
    }
  }
}
