package io.rankline.formats.otf2;

import io.rankline.formats.output.Catalog;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * Stand-ins for the RMA windows, files and I/O handles that events name by a number. The index does
 * not keep their definitions.
 */
final class Handles {
  private final ChunkOutput out;
  private final LongArrayList windowIds = new LongArrayList();
  private final LongArrayList fileIds = new LongArrayList();
  private final LongArrayList handleIds = new LongArrayList();
  private final Catalog<Long> windows;
  private final Catalog<Long> files;
  private final Catalog<Long> handles;

  Handles(ChunkOutput out) {
    this.out = out;
    windows = new Catalog<>(out, 0, (source, _) -> windowIds.add(source.longValue()));
    files = new Catalog<>(out, 0, (source, _) -> fileIds.add(source.longValue()));
    handles = new Catalog<>(out, 0, (source, _) -> handleIds.add(source.longValue()));
  }

  int window(long source) {
    return windows.id(source);
  }

  int file(long source) {
    return files.id(source);
  }

  int handle(long source) {
    return handles.id(source);
  }

  /** Each window spans a communicator in which the ranks of MPI's world keep their numbers. */
  void define(Catalog<String> strings, int communicator, Losses losses) {
    for (int id = 0; id < windowIds.size(); id++) {
      int name = strings.id("window " + windowIds.getLong(id));
      out.definition(24, 4).number(id).number(name).number(communicator).number(0).end();
    }
    if (!fileIds.isEmpty() || !handleIds.isEmpty()) {
      int name = strings.id("unknown");
      out.definition(8, 6).u8(0).number(name).number(name).u8(0).number(0).u8(0).end();
    }
    for (int id = 0; id < fileIds.size(); id++) {
      int name = strings.id("file " + fileIds.getLong(id));
      out.definition(38, 3).number(id).number(name).number(0).end();
    }
    for (int id = 0; id < handleIds.size(); id++) {
      int name = strings.id("handle " + handleIds.getLong(id));
      out.definition(40, 7)
          .number(id)
          .number(name)
          .number(-1)
          .u8(0)
          .number(0)
          .number(-1)
          .number(-1)
          .end();
    }
    losses.add(Loss.Kind.HANDLES, windowIds.size() + fileIds.size() + handleIds.size());
  }
}
