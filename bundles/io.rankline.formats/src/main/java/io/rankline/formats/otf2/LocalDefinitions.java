package io.rankline.formats.otf2;

import io.rankline.formats.input.ByteWindow;
import io.rankline.formats.input.PlainOutput;
import io.rankline.model.ProblemKind;
import io.rankline.model.TraceReader;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a location's own definition file holds: tables from local to global ids, and its clock. */
final class LocalDefinitions {
  static final int STRING = 0;
  static final int ATTRIBUTE = 1;
  static final int LOCATION = 2;
  static final int REGION = 3;
  static final int METRIC = 5;
  static final int COMMUNICATOR = 6;
  static final int PARAMETER = 7;
  static final int WINDOW = 8;
  static final int SOURCE_LINE = 9;
  static final int CONTEXT = 10;
  static final int IO_FILE = 12;
  static final int IO_HANDLE = 13;

  private static final int MAPPING_TABLE = 5;
  private static final int CLOCK_OFFSET = 6;

  private final Map<Integer, Long2LongOpenHashMap> tables = new HashMap<>();
  private final LongArrayList times = new LongArrayList();
  private final LongArrayList offsets = new LongArrayList();

  static LocalDefinitions read(Archive archive, int location, TraceReader.Output output)
      throws IOException {
    LocalDefinitions local = new LocalDefinitions();
    Path file = archive.file(location, ".def");
    TraceReader.Output plain = new PlainOutput(output.problems(), output.buffer(ByteWindow.SIZE));
    try (Records in = new Records(file, archive.anchor().definitionChunk(), false, plain)) {
      for (int type = in.next(); type != Records.END; type = in.next()) {
        if (type == MAPPING_TABLE) {
          local.readTable(in);
        } else if (type == CLOCK_OFFSET) {
          local.times.add(in.fixed(Long.BYTES));
          local.offsets.add(in.number());
        }
      }
    } catch (NoSuchFileException absent) {
      // Some tracers write none at all. Where a neighbour has one, this one was lost, and with it
      // the meaning of the location's ids.
      if (Files.exists(archive.file((location + 1) % archive.places().count(), ".def"))) {
        output
            .problems()
            .add(
                ProblemKind.MISSING_FILE,
                () -> file.subpath(file.getNameCount() - 2, file.getNameCount()).toString());
      }
    }
    return local;
  }

  private void readTable(Records in) {
    int kind = in.u8();
    long count = in.number();
    boolean sparse = in.u8() != 0;
    Long2LongOpenHashMap table =
        new Long2LongOpenHashMap((int) Math.max(0, Math.min(count, in.remaining())));
    for (long local = 0; local < count && in.hasMore(); local++) {
      table.put(sparse ? in.number() : local, in.number());
    }
    tables.put(kind, table);
  }

  /** The global id for a local one. What no table holds maps to itself. */
  long map(int kind, long id) {
    Long2LongOpenHashMap table = tables.get(kind);
    return table == null ? id : table.getOrDefault(id, id);
  }

  /** The same for ids of 32 bits. */
  int map(int kind, int id) {
    return (int) map(kind, Integer.toUnsignedLong(id));
  }

  /** The location's clock. A lone offset is not applied, as in the reference library. */
  @Nullable ClockOffsets clock() {
    return times.size() < 2 ? null : new ClockOffsets(times.toLongArray(), offsets.toLongArray());
  }
}
