package io.rankline.formats.input;

import io.rankline.model.ProblemKind;
import io.rankline.model.TraceReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * The blocks of a file that has a directory of them, in slices. A block reaches up to the next at
 * most, so a damaged one costs its own rest, and no byte is read twice whatever the directory says.
 */
public final class ListedBlocks {
  private final long[] offsets;
  private final long size;
  private final boolean cutOff;
  private final List<Slice> slices;

  /** Decodes the block at which an input stands. */
  public interface Decoder {
    /** Throws {@link BinaryInput.Damaged} to give up the rest of the block. */
    void decode(BinaryInput in) throws IOException;
  }

  /**
   * The blocks at these offsets, as far as they lie in a file of this size.
   *
   * @param cutOff whether the caller has counted the file as cut off
   */
  public ListedBlocks(Path file, long size, long[] listed, boolean cutOff) throws IOException {
    this.size = size;
    this.cutOff = cutOff;
    offsets = Arrays.stream(listed).filter(at -> at > 0 && at < size).sorted().distinct().toArray();
    slices =
        offsets.length == 0
            ? List.of()
            : new Slice(file, offsets[0], size).split(offset -> start(firstFrom(offset)));
  }

  private int firstFrom(long offset) {
    int found = Arrays.binarySearch(offsets, offset);
    return found >= 0 ? found : -found - 1;
  }

  private long start(int block) {
    return block < offsets.length ? offsets[block] : size;
  }

  /** The slices, in the order of the file. */
  public List<Slice> slices() {
    return slices;
  }

  /** Decodes each block of the slice with an index. */
  public void read(int index, TraceReader.Output output, Decoder decoder) throws IOException {
    Slice slice = slices.get(index);
    try (BinaryInput in = new BinaryInput(slice, output)) {
      for (int block = firstFrom(slice.from()); start(block) < slice.to(); block++) {
        try {
          in.fence(start(block + 1));
          in.moveTo(start(block));
          decoder.decode(in);
        } catch (BinaryInput.Damaged fault) {
          if (!cutOff || start(block + 1) < size) {
            malformed(slice.file(), in.offset(), output);
          }
        }
      }
    }
  }

  /** Counts a record near an offset as malformed. */
  public static void malformed(Path file, long offset, TraceReader.Output output) {
    output
        .problems()
        .add(ProblemKind.MALFORMED_RECORD, () -> file.getFileName() + ", byte " + offset);
  }
}
