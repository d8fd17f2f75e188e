package io.rankline.formats.mpe;

import io.rankline.formats.input.Slice;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.TraceReader;
import java.io.IOException;
import java.util.List;

/** The blocks of a CLOG or CLOG-2 file, cut into slices. They are surveyed first, then decoded. */
public final class BlockFile {
  /** What a survey has found in one slice. */
  public interface Findings {
    /** Whether the log ends in the slice. */
    boolean endsLog();
  }

  private final Slice whole;
  private final int blockBytes;
  private final List<Slice> slices;

  /** Cuts a row of blocks into slices. */
  public BlockFile(Slice whole, int blockBytes) throws IOException {
    this.whole = whole;
    this.blockBytes = blockBytes;
    slices = whole.split(offset -> offset + Math.floorMod(whole.from() - offset, blockBytes));
  }

  Slice slice(int index) {
    return slices.get(index);
  }

  int blockBytes() {
    return blockBytes;
  }

  boolean holdsBlockAt(long offset) {
    return offset + blockBytes <= whole.to();
  }

  /** Surveys the slices up to the end of the log. A log without an end is counted as cut off. */
  public <S extends Findings> List<S> survey(
      Slice.Surveyor<S> surveyor, Problems problems, Progress progress) throws IOException {
    List<S> findings = Slice.survey(slices, surveyor, progress);
    for (int i = 0; i < findings.size(); i++) {
      if (findings.get(i).endsLog()) {
        return findings.subList(0, i + 1);
      }
    }
    problems.add(
        ProblemKind.TRUNCATED_FILE, () -> whole.file().getFileName() + ", byte " + whole.to());
    return findings;
  }

  /** A part for each of the first {@code count} slices. */
  public List<TraceReader.Part> parts(int count, Slice.Decoder decoder) {
    return Slice.parts(slices.subList(0, count), decoder);
  }
}
