package io.rankline.formats.otf;

import io.rankline.formats.output.ByteOutput;
import io.rankline.formats.output.Omissions;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.TraceContent;
import io.rankline.model.TraceWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Writes OTF, uncompressed, with a stream for each location. */
public final class OtfWriter implements TraceWriter {
  private static final String PARTS =
      "\\.([0-9a-f]+\\.(def|events|snaps|stats|marker)(\\.z)?|thumb)";

  @Override
  public String id() {
    return "otf";
  }

  @Override
  public Losses write(TraceContent content, Path file) throws IOException {
    Losses losses = Omissions.of(content, Loss.Kind.HOSTS, Loss.Kind.COLORS);
    int count = content.definitions().locations().size();
    long[] firsts = new long[count];
    long[] lasts = new long[count];
    Arrays.fill(lasts, -1);
    try (ByteOutput out = new ByteOutput(file.resolveSibling(StreamFile.name(file, 0, "def")))) {
      DefinitionWriter definitions = new DefinitionWriter(content.definitions(), out, losses);
      losses.addAll(
          content.forEachLocation(location -> {
            Path path = file.resolveSibling(StreamFile.name(file, location + 1, "events"));
            StreamWriter stream;
            try (ByteOutput events = new ByteOutput(path)) {
              stream = new StreamWriter(content, definitions, location, events);
              stream.write();
            }
            firsts[location] = stream.firstTicks();
            lasts[location] = stream.lastTicks();
            if (lasts[location] < 0) {
              Files.delete(path); // the library takes an empty stream for a damaged one
            }
            return stream.losses();
          }));
      if (LongStream.of(lasts).allMatch(last -> last < 0)) {
        // A trace needs a stream, and a stream a record.
        Files.writeString(file.resolveSibling(StreamFile.name(file, 1, "events")), "0\n*1\nN\n");
        lasts[0] = 0;
      }
      int[] streams = IntStream.range(0, count).filter(location -> lasts[location] >= 0).toArray();

      out.text("DTRG").hex(IntStream.of(streams).mapToLong(i -> firsts[i]).min().orElseThrow());
      out.put('T').hex(LongStream.of(lasts).max().orElseThrow()).put('\n');
      try (ByteOutput master = new ByteOutput(file)) {
        IntStream.of(streams).forEach(i -> master.hex(i + 1).put(':').hex(i + 1).put('\n'));
      }
    }
    return losses;
  }

  @Override
  public List<Path> companions(Path file) throws IOException {
    String name = String.valueOf(file.getFileName());
    Predicate<String> isPart =
        Pattern.compile(Pattern.quote(name.substring(0, name.lastIndexOf('.'))) + PARTS)
            .asMatchPredicate();
    try (Stream<Path> files = Files.list(file.resolveSibling("."))) {
      return files
          .map(other -> String.valueOf(other.getFileName()))
          .filter(isPart)
          .map(file::resolveSibling)
          .toList();
    }
  }
}
