package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Clock;
import io.rankline.analysis.ClockRepair;
import io.rankline.analysis.Clocks;
import io.rankline.store.Annex;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps a {@link ClockRepair} beside the index. */
final class RepairFile {
  /** The number is the version of the file. */
  private static final String KIND = "clocks1";

  private static final String NAME = "repair";

  private RepairFile() {}

  static void publish(Run run, long key, ClockRepair repair) throws IOException {
    try (Annex.Workspace draft = run.index().annex().draft()) {
      try (DataOutputStream out =
          new DataOutputStream(
              new BufferedOutputStream(Files.newOutputStream(draft.folder().resolve(NAME))))) {
        out.writeInt(repair.method().ordinal());
        out.writeLong(repair.violationsBefore());
        out.writeLong(repair.violationsAfter());
        out.writeInt(repair.clocks().changed().size());
        for (Map.Entry<Integer, Clock> clock : repair.clocks().changed().entrySet()) {
          List<Clock.Piece> pieces = clock.getValue().pieces();
          out.writeInt(clock.getKey());
          out.writeInt(pieces.size());
          for (Clock.Piece piece : pieces) {
            out.writeDouble(piece.recordedNanos());
            out.writeDouble(piece.shownNanos());
            out.writeDouble(piece.slope());
          }
        }
      }
      draft.publish(KIND, key);
    }
  }

  static Optional<ClockRepair> find(Run run, long key) throws IOException {
    return run.index().annex().read(KIND, key, folder -> read(run, folder.resolve(NAME)));
  }

  private static ClockRepair read(Run run, Path file) throws IOException {
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      ClockRepair.Method method = ClockRepair.Method.values()[in.readInt()];
      long before = in.readLong();
      long after = in.readLong();
      Map<Integer, Clock> clocks = new HashMap<>();
      for (int left = in.readInt(); left > 0; left--) {
        int location = in.readInt();
        List<Clock.Piece> pieces = new ArrayList<>();
        for (int count = in.readInt(); pieces.size() < count; ) {
          pieces.add(new Clock.Piece(in.readDouble(), in.readDouble(), in.readDouble()));
        }
        clocks.put(location, Clock.of(pieces));
      }
      Clocks repaired = method == ClockRepair.Method.NONE ? run.clocks() : new Clocks(clocks);
      return RepairSummary.of(run, repaired, method, before, after);
    }
  }
}
