package io.rankline.formats.otf2;

import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import io.rankline.model.TraceFormat;
import io.rankline.model.TraceReader;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An OTF2 archive: an anchor file, global definitions, and a folder of files for each location. */
public final class Otf2Format implements TraceFormat {
  @Override
  public String id() {
    return "otf2";
  }

  @Override
  public boolean recognises(Path file, byte[] head) {
    return Anchor.begins(head);
  }

  @Override
  public List<Path> files(Path file) throws IOException {
    List<Path> files = new ArrayList<>(List.of(file, Anchor.beside(file, ".def")));
    Path folder = Anchor.beside(file, "");
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
        entries.forEach(files::add);
      }
    }
    return files;
  }

  @Override
  public TraceReader open(Path file, Problems problems, Progress progress) throws IOException {
    Anchor anchor = Anchor.read(file);
    DefinitionsBuilder definitions = new DefinitionsBuilder(id());
    definitions.property("Creator", anchor.creator());
    definitions.property("Machine", anchor.machine());
    definitions.property("Description", anchor.description());
    definitions.property("OTF2 version", anchor.version());
    GlobalDefinitions global = GlobalDefinitions.read(anchor, problems);
    Archive archive = new Archive(anchor, global, definitions);

    List<TraceReader.Part> parts = new ArrayList<>();
    for (int location = 0; location < archive.places().count(); location++) {
      Path events = archive.file(location, ".evt");
      try {
        parts.add(new LocationPart(archive, location, Files.size(events)));
      } catch (NoSuchFileException missing) {
        // Writers leave out the file of a location without events.
        if (archive.places().announcesEvents(location)) {
          problems.add(ProblemKind.MISSING_FILE, () -> Anchor.shortName(events));
        }
      }
    }
    if (parts.isEmpty() && !Files.isDirectory(Anchor.beside(file, ""))) {
      throw new TraceException(
          file, "the folder with its events is missing: " + Anchor.beside(file, ""));
    }
    return new TraceReader(definitions, parts);
  }

  private record LocationPart(Archive archive, int location, long bytes)
      implements TraceReader.Part {
    @Override
    public void read(TraceReader.Output output) throws IOException {
      LocalDefinitions local = LocalDefinitions.read(archive, location, output);
      Path file = archive.file(location, ".evt");
      try (Records records = new Records(file, archive.anchor().eventChunk(), true, output)) {
        LocalIds ids = new LocalIds(archive, local, location, output.problems(), file);
        new EventDecoder(records, ids, local.clock(), output.sink(location)).decode();
      }
    }
  }
}
