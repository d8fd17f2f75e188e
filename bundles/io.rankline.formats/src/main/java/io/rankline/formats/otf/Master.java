package io.rankline.formats.otf;

import io.rankline.formats.input.ByteSource;
import io.rankline.formats.input.PlainOutput;
import io.rankline.formats.input.TextInput;
import io.rankline.model.Problems;
import io.rankline.model.TraceException;
import io.rankline.model.TraceReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The master file, whose lines are {@code stream:process,process}.
 *
 * @param streams the processes of each stream
 * @param streamOfProcess the reverse
 */
record Master(Map<Long, List<Long>> streams, Map<Long, Long> streamOfProcess) {
  /** A thumbnail's first line has this shape too, but names stream 0. */
  private static final Pattern FIRST_STREAM =
      Pattern.compile("(i[0-9a-f]|[1-9a-f])[0-9a-f]*\\s*:\\s*[0-9a-f][0-9a-f,\\s]*");

  private static final int MOST_TITLE_LINES = 8;

  static boolean begins(Path file, byte[] head) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    // So short a syntax proves little: the name or the definitions beside it must agree.
    boolean likely =
        name.endsWith(".otf")
            || (!name.endsWith(".thumb") && StreamFile.find(file, 0, "def").isPresent());
    return likely
        && new String(head, StandardCharsets.UTF_8)
            .replace("\uFEFF", "")
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .limit(MOST_TITLE_LINES + 1)
            .anyMatch(FIRST_STREAM.asMatchPredicate());
  }

  static Master read(Path file, Problems problems) throws IOException {
    Master master = new Master(new LinkedHashMap<>(), new HashMap<>());
    TraceReader.Output output = new PlainOutput(problems);
    try (TextInput in = new TextInput(file, ByteSource.of(file, output), output)) {
      while (in.nextLine()) {
        if (in.peek() == 'i' && TextInput.isHex(in.peekSecond())) {
          in.skip();
          in.hex();
          if (in.skipBlanks() == ':' || in.atLineEnd()) {
            throw new TraceException(
                file,
                "the streams are packed by IOFSL, which Rankline cannot read; unpack them with otfmerge");
          }
        } else if (in.peek() != '#' && !master.readStream(in) && !master.streams.isEmpty()) {
          in.malformed();
        }
      }
    }
    if (master.streams.isEmpty()) {
      throw new TraceException(file, "the OTF master file lists no stream");
    }
    return master;
  }

  private boolean readStream(TextInput in) {
    long stream = in.hex();
    if (stream == 0 || in.skipBlanks() != ':') {
      return false;
    }
    List<Long> processes = new ArrayList<>();
    do {
      in.skip();
      if (TextInput.isHex(in.skipBlanks())) {
        processes.add(in.hex());
      }
    } while (in.skipBlanks() == ',');
    if (!in.atLineEnd()) {
      return false;
    }
    for (long process : processes) {
      if (streamOfProcess.putIfAbsent(process, stream) == null) {
        streams.computeIfAbsent(stream, _ -> new ArrayList<>()).add(process);
      }
    }
    return true;
  }

  /** The streams, after stream 0, which holds the global definitions. */
  List<Long> streamsWithGlobal() {
    List<Long> all = new ArrayList<>(List.of(0L));
    all.addAll(streams.keySet());
    return all;
  }
}
