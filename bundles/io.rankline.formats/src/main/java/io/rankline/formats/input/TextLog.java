package io.rankline.formats.input;

import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.TraceReader;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * A text log in one file, cut at line ends into slices. It is surveyed first, which also numbers
 * the lines, and then decoded.
 *
 * @param <L> reads the format's records
 */
public final class TextLog<L extends LogLines> {
  private static final int SAMPLED_BYTES = 1 << 16;

  /** Looks through one slice. */
  public interface Surveyor<L, S> {
    /** Reads all records, and returns what the definitions need of them. */
    S survey(L lines) throws IOException;
  }

  /** Decodes one slice. */
  public interface Decoder<L> {
    /** Decodes all records of the slice with this index. */
    void decode(int index, L lines, TraceReader.Output output) throws IOException;
  }

  private final Path file;
  private final Function<TextInput, L> syntax;
  private final List<Slice> slices;
  private final long[] firstLines;
  private boolean endsInsideRecord;
  private long lastLine;

  /** Cuts a file into slices. */
  public TextLog(Path file, Function<TextInput, L> syntax) throws IOException {
    this.file = file;
    this.syntax = syntax;
    slices = new Slice(file, 0, Files.size(file)).split(this::lineAfter);
    firstLines = new long[slices.size() + 1];
  }

  /** Whether a file begins with records of a syntax. */
  public static boolean recognises(Path file, Function<TextInput, LogLines> syntax)
      throws IOException {
    try (TextInput in =
        open(new Slice(file, 0, SAMPLED_BYTES), 1, new PlainOutput(new Problems()))) {
      return syntax.apply(in).sample();
    }
  }

  private static TextInput open(Slice slice, long firstLine, TraceReader.Output output)
      throws IOException {
    return new TextInput(slice.file(), ByteSource.of(slice, output), firstLine, output);
  }

  private long lineAfter(long offset) throws IOException {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      in.skipNBytes(offset);
      long at = offset;
      int previous = 0;
      for (int next = in.read(); next >= 0; next = in.read()) {
        if (previous == '\n' || (previous == '\r' && next != '\n')) {
          break;
        }
        previous = next;
        at++;
      }
      return at;
    }
  }

  /** Surveys all slices, on all cores. */
  public <S> List<S> survey(Surveyor<L, S> surveyor, Progress progress) throws IOException {
    List<S> results =
        Slice.survey(slices, (index, output) -> survey(index, output, surveyor), progress);
    firstLines[0] = 1;
    Arrays.parallelPrefix(firstLines, Long::sum);
    lastLine = firstLines[slices.size()] - 1;
    return results;
  }

  private <S> S survey(int index, TraceReader.Output output, Surveyor<L, S> surveyor)
      throws IOException {
    // The true number is not known yet, but only line 1 can begin a title.
    long firstLine = index == 0 ? 1 : 2;
    try (TextInput in = open(slices.get(index), firstLine, output)) {
      L lines = syntax.apply(in);
      S result = surveyor.survey(lines);
      firstLines[index + 1] = in.line() - firstLine;
      if (index == slices.size() - 1) {
        endsInsideRecord = lines.endsInsideRecord();
      }
      return result;
    }
  }

  /** Counts the file as cut off if its records say that more were due, or it ends inside one. */
  public void checkEnd(boolean moreWereDue, Problems problems) {
    if (moreWereDue || endsInsideRecord) {
      problems.add(ProblemKind.TRUNCATED_FILE, () -> file.getFileName() + ", line " + lastLine);
    }
  }

  /** A part for each slice. */
  public List<TraceReader.Part> parts(Decoder<L> decoder) {
    return Slice.parts(
        slices,
        (index, output) -> {
          try (TextInput in = open(slices.get(index), firstLines[index], output)) {
            decoder.decode(index, syntax.apply(in), output);
          }
        });
  }
}
