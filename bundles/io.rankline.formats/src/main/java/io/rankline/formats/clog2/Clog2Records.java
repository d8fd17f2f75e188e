package io.rankline.formats.clog2;

import io.rankline.formats.input.ProcessRows;
import io.rankline.formats.mpe.BlockFile;
import io.rankline.formats.mpe.BlockRecords;
import io.rankline.model.TraceReader;
import java.io.IOException;

/** The records of a CLOG-2 file. They state no length: it follows from the type. */
final class Clog2Records extends BlockRecords {
  static final int STATE_DEFINITION = 2;
  static final int EVENT_DEFINITION = 3;
  static final int CONSTANT = 4;
  static final int BARE_EVENT = 5;
  static final int CARGO_EVENT = 6;
  static final int MESSAGE = 7;
  static final int COMMUNICATOR = 9;
  static final int TIME_SHIFT = 11;

  private static final int LOG_ENDS = 0;
  private static final int BLOCK_ENDS = 1;
  private static final int HEADER = 24;
  private static final int EARLY_HEADER = 16;
  private static final int EARLY_COMMUNICATOR_BODY = 16;
  private static final int[] BODY_OF_TYPE = {0, 0, 112, 104, 40, 8, 40, 24, 16, 48, 48, 8};

  /** How one file is written. Before version 2.30, all ranks are those of the world. */
  record Layout(BlockFile blocks, boolean bigEndian, boolean hasCommunicators) {}

  /** The offset of a record's body. */
  final int body;

  final boolean hasCommunicators;
  int type;
  int communicator;
  int rank;
  int thread;

  Clog2Records(Layout layout, int slice, TraceReader.Output output) throws IOException {
    super(
        layout.blocks(),
        slice,
        layout.hasCommunicators() ? HEADER : EARLY_HEADER,
        layout.bigEndian(),
        output);
    hasCommunicators = layout.hasCommunicators();
    body = hasCommunicators ? HEADER : EARLY_HEADER;
  }

  @Override
  protected int frame() {
    rank = intAt(12);
    if (hasCommunicators) {
      communicator = intAt(8);
      thread = intAt(16);
      type = intAt(20);
    } else {
      type = intAt(8);
    }
    if (type <= BLOCK_ENDS || type >= BODY_OF_TYPE.length) {
      return type == LOG_ENDS ? END_OF_LOG : type == BLOCK_ENDS ? END_OF_BLOCK : DAMAGED;
    }
    return body
        + (type == COMMUNICATOR && !hasCommunicators
            ? EARLY_COMMUNICATOR_BODY
            : BODY_OF_TYPE[type]);
  }

  boolean isEvent() {
    return type >= BARE_EVENT && type <= MESSAGE;
  }

  /** Whether the time and the place are possible. The next record can be read either way. */
  boolean isSound() {
    return ProcessRows.isProcess(rank)
        && thread >= 0
        && thread < ProcessRows.MOST_THREADS
        && isTime(doubleAt(0));
  }

  /** The field of the body with this index, where all before it have 32 bits. */
  int field(int index) {
    return intAt(body + Integer.BYTES * index);
  }
}
