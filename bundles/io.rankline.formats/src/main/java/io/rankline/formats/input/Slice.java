package io.rankline.formats.input;

import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.TraceReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;

/**
 * A stretch of a file that can be decoded beside the others.
 *
 * @param to the offset after its last byte
 */
public record Slice(Path file, long from, long to) {
  private static final long SMALLEST = 1 << 16;
  private static final long LARGE = 1 << 26;
  private static final int USUAL_COUNT = 16;
  private static final int MOST = 256;

  /** Finds where a slice may begin. */
  public interface Border {
    /** The first such offset at or after this one. */
    long atOrAfter(long offset) throws IOException;
  }

  /** Decodes the slice with an index. */
  public interface Decoder {
    /** Decodes all its records. */
    void decode(int index, TraceReader.Output output) throws IOException;
  }

  /** Looks through the slice with an index before any is decoded. */
  public interface Surveyor<S> {
    /** What the slice holds. Damage that goes to {@code output} is not counted. */
    S survey(int index, TraceReader.Output output) throws IOException;
  }

  /** The number of bytes. */
  public long bytes() {
    return to - from;
  }

  /** Cuts this slice into one or more of about equal size. */
  public List<Slice> split(Border border) throws IOException {
    long count =
        Math.min(Math.max(Math.min(bytes() / SMALLEST, USUAL_COUNT), bytes() / LARGE), MOST);
    List<Slice> slices = new ArrayList<>();
    long start = from;
    for (int i = 1; i < count; i++) {
      long end = border.atOrAfter(Math.max(start, from + bytes() / count * i));
      if (end > start && end < to) {
        slices.add(new Slice(file, start, end));
        start = end;
      }
    }
    slices.add(new Slice(file, start, to));
    return slices;
  }

  /**
   * A first pass on all cores, for logs whose processes and definitions are known only once they
   * have been read to the end. The results are in the order of the slices.
   */
  public static <S> List<S> survey(List<Slice> slices, Surveyor<S> surveyor, Progress progress)
      throws IOException {
    Pass pass = new Pass(slices.stream().mapToLong(Slice::bytes).sum(), progress);
    try {
      return IntStream.range(0, slices.size())
          .parallel()
          .mapToObj(index -> surveyOne(index, surveyor, pass))
          .toList();
    } catch (UncheckedIOException fault) {
      throw fault.getCause();
    }
  }

  private static <S> S surveyOne(int index, Surveyor<S> surveyor, Pass pass) {
    try {
      return surveyor.survey(
          index, new PlainOutput(new Problems(), new byte[ByteWindow.SIZE], pass::advance));
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
  }

  /** Adds up what the threads of a survey have read. */
  private static final class Pass {
    private final long bytes;
    private final Progress progress;
    private long read;

    Pass(long bytes, Progress progress) {
      this.bytes = Math.max(1, bytes);
      this.progress = progress;
    }

    synchronized void advance(long more) {
      if (progress.cancelled()) {
        throw new CancellationException();
      }
      read += more;
      progress.advance((double) read / bytes);
    }
  }

  /** A part for each slice of a file that interleaves its locations. */
  public static List<TraceReader.Part> parts(List<Slice> slices, Decoder decoder) {
    List<TraceReader.Part> parts = new ArrayList<>();
    for (Slice slice : slices) {
      parts.add(new MixedPart(parts.size(), slice.bytes(), decoder));
    }
    return parts;
  }

  private record MixedPart(int index, long bytes, Decoder decoder) implements TraceReader.Part {
    @Override
    public int location() {
      return MIXED;
    }

    @Override
    public void read(TraceReader.Output output) throws IOException {
      decoder.decode(index, output);
    }
  }
}
