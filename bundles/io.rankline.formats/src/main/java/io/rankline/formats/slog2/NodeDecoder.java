package io.rankline.formats.slog2;

import io.rankline.formats.input.BinaryInput;
import io.rankline.formats.input.ByteWindow;
import io.rankline.formats.input.IdCache;
import io.rankline.formats.input.ListedBlocks;
import io.rankline.formats.input.ThreadRows;
import io.rankline.formats.mpe.BlockRecords;
import io.rankline.model.EventSink;
import io.rankline.model.TraceReader;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Decodes the drawables in the nodes of one slice. Shadows only sum up others, and are left out.
 */
final class NodeDecoder implements ListedBlocks.Decoder {
  /** A node's range, its id and its pointer to itself. */
  static final int HEADER_BYTES = 34;

  private static final int PRIMITIVE = 0;
  private static final int COMPOSITE = 1;
  private static final int VERTEX_BYTES = 12;
  private static final int EXPECTED_LINES = 1024;

  private final Path file;
  private final Categories categories;
  private final ThreadRows rows;
  private final TraceReader.Output output;
  private final IdCache locations;
  private final byte[] info = new byte[Character.MAX_VALUE + ByteWindow.SLACK];

  NodeDecoder(Path file, Categories categories, ThreadRows rows, TraceReader.Output output) {
    this.file = file;
    this.categories = categories;
    this.rows = rows;
    this.output = output;
    locations = new IdCache(EXPECTED_LINES, line -> rows.location(line, output.problems()));
  }

  @Override
  public void decode(BinaryInput in) throws IOException {
    in.take(HEADER_BYTES);
    list(in, false);
    list(in, true);
  }

  private void list(BinaryInput in, boolean nests) throws IOException {
    for (int left = in.nextCount(0); left > 0; left--) {
      int form = in.nextByte();
      if (form == PRIMITIVE) {
        primitive(in, nests);
      } else {
        BinaryInput.check(form == COMPOSITE);
        composite(in);
      }
    }
  }

  /** Its members count as any other drawable; its own category is no region. */
  private void composite(BinaryInput in) throws IOException {
    in.nextInt();
    in.take(in.nextShort());
    for (int left = in.nextShort(); left > 0; left--) {
      primitive(in, true);
    }
  }

  private void primitive(BinaryInput in, boolean nests) throws IOException {
    long offset = in.offset();
    int at = in.take(Integer.BYTES + Short.BYTES);
    int index = in.intAt(at);
    int length = in.shortAt(at + Integer.BYTES);
    if (length > 0) {
      at = in.take(length);
      System.arraycopy(in.bytes(), at, info, 0, length);
    }
    int vertices = in.nextShort();
    BinaryInput.check(vertices > 0 && vertices <= Character.MAX_VALUE / VERTEX_BYTES);
    int first = in.take(VERTEX_BYTES * vertices);
    int last = first + VERTEX_BYTES * (vertices - 1);
    if (!BlockRecords.isTime(in.doubleAt(first)) || !BlockRecords.isTime(in.doubleAt(last))) {
      ListedBlocks.malformed(file, offset, output);
      return;
    }
    long start = BlockRecords.nanos(in.doubleAt(first));
    long end = BlockRecords.nanos(in.doubleAt(last));
    int line = in.intAt(first + Double.BYTES);
    int lastLine = in.intAt(last + Double.BYTES);
    int likely =
        vertices == 1
            ? Categories.EVENT
            : nests && line == lastLine ? Categories.STATE : Categories.ARROW;
    Categories.Category category = categories.get(index, likely, output.problems());
    if (category.topology() == Categories.STATE && end < start) {
      ListedBlocks.malformed(file, offset, output);
      return;
    }
    int location = locations.get(line);
    EventSink sink = output.sink(location);
    if (length > 0) {
      category.cargo().unpack(info, 0, length, sink, start);
    }
    if (category.topology() == Categories.STATE) {
      sink.interval(start, end - start, category.target());
    } else if (category.topology() == Categories.ARROW) {
      long tag = category.tag().in(info, length);
      long size = category.size().in(info, length);
      rows.message(output, location, start, locations.get(lastLine), end, tag, size, offset);
    } else {
      sink.record(category.target(), start);
    }
  }
}
