package io.rankline.formats.otf;

import io.rankline.formats.input.PlainOutput;
import io.rankline.formats.input.TextInput;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import io.rankline.model.TraceFormat;
import io.rankline.model.TraceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An OTF trace: a master file that lists streams, and files of definitions and events beside it.
 */
public final class OtfFormat implements TraceFormat {
  @Override
  public String id() {
    return "otf";
  }

  @Override
  public boolean recognises(Path file, byte[] head) {
    return Master.begins(file, head);
  }

  @Override
  public List<Path> files(Path file) throws IOException {
    List<Path> files = new ArrayList<>(List.of(file));
    for (long stream : Master.read(file, new Problems()).streamsWithGlobal()) {
      StreamFile.find(file, stream, "def").ifPresent(found -> files.add(found.path()));
      StreamFile.find(file, stream, "events").ifPresent(found -> files.add(found.path()));
    }
    return files;
  }

  @Override
  public TraceReader open(Path file, Problems problems, Progress progress) throws IOException {
    Master master = Master.read(file, problems);
    DefinitionLines lines = new DefinitionLines();
    TraceReader.Output plain = new PlainOutput(problems);
    for (long stream : master.streamsWithGlobal()) {
      Optional<StreamFile> definitions = StreamFile.find(file, stream, "def");
      if (definitions.isPresent() && Files.size(definitions.get().path()) > 0) {
        try (TextInput in = definitions.get().open(plain)) {
          lines.read(in);
        }
      } else if (stream == 0) {
        // Without them the length of a tick is unknown, and every time shown would be a guess.
        throw new TraceException(
            file, "its definitions are missing or empty: " + StreamFile.name(file, 0, "def"));
      }
    }
    OtfDefinitions definitions =
        new OtfDefinitions(lines, master, new DefinitionsBuilder(id()), problems);

    List<TraceReader.Part> parts = new ArrayList<>();
    for (Map.Entry<Long, List<Long>> stream : master.streams().entrySet()) {
      Optional<StreamFile> events = StreamFile.find(file, stream.getKey(), "events");
      if (events.isPresent()) {
        List<Long> processes = stream.getValue();
        int location =
            processes.size() == 1 ? definitions.location(processes.get(0)) : TraceReader.Part.MIXED;
        parts.add(
            new StreamPart(
                definitions,
                stream.getKey(),
                events.get(),
                location,
                Files.size(events.get().path())));
      } else {
        problems.add(
            ProblemKind.MISSING_FILE, () -> StreamFile.name(file, stream.getKey(), "events"));
      }
    }
    return new TraceReader(definitions.builder(), parts);
  }

  private record StreamPart(
      OtfDefinitions definitions, long stream, StreamFile file, int location, long bytes)
      implements TraceReader.Part {
    @Override
    public void read(TraceReader.Output output) throws IOException {
      try (TextInput in = file.open(output)) {
        new EventParser(in, new StreamIds(definitions, stream, file.path(), output), output)
            .parse();
      }
    }
  }
}
