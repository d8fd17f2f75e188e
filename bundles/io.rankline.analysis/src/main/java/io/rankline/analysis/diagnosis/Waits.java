package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Selection;
import io.rankline.analysis.WaitKind;
import io.rankline.analysis.WaitRow;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What is kept of a run by some clocks: its calls with their waits, and its critical path. */
record Waits(CallTable table, CriticalPath path, LinkedCalls.Tally tally) {
  /** The number is the version of the files. */
  private static final String KIND = "waits1";

  private static final String HEAD = "head";
  private static final String PATH = "path";

  /** Charges the waits of linked calls, and publishes the result under a key. */
  static Waits publish(Run run, LinkedCalls calls, long key) throws IOException {
    CallTable table = calls.table();
    Path folder = calls.draft().folder();
    WaitCharger.chargeAll(run, calls.notes());
    CriticalPath.write(run, table, folder.resolve(PATH));
    try (DataOutputStream out =
        new DataOutputStream(
            new BufferedOutputStream(Files.newOutputStream(folder.resolve(HEAD))))) {
      out.writeLong(calls.tally().violations());
      out.writeLong(calls.tally().partialCollectives());
      out.writeInt(calls.shards());
      for (int location = 0; location < table.locations(); location++) {
        out.writeInt(table.first(location));
        out.writeInt(table.end(location));
      }
    }
    Waits waits = new Waits(table, CriticalPath.map(folder.resolve(PATH)), calls.tally());
    calls.draft().publish(KIND, key);
    return waits;
  }

  /** What was published under a key, if it is still whole. */
  static Optional<Waits> find(Run run, long key) throws IOException {
    return run.index().annex().read(KIND, key, folder -> read(run, folder));
  }

  private static Waits read(Run run, Path folder) throws IOException {
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(folder.resolve(HEAD))))) {
      LinkedCalls.Tally tally = new LinkedCalls.Tally(in.readLong(), in.readLong());
      int shards = in.readInt();
      int[] first = new int[run.locations()];
      int[] end = new int[first.length];
      for (int location = 0; location < first.length; location++) {
        first[location] = in.readInt();
        end[location] = in.readInt();
      }
      CallTable table = new CallTable(LinkedCalls.mapRows(folder, shards, false), first, end);
      return new Waits(table, CriticalPath.map(folder.resolve(PATH)), tally);
    }
  }

  /** The waits of a location in a range. Each step takes a whole wait, or all those of a pixel. */
  WaitRow row(int location, Selection selection, int pixels) {
    List<WaitRow.Span> spans = new ArrayList<>();
    long pixel = Math.max(1, selection.border(1, pixels) - selection.fromNanos());
    int end = table.end(location);
    long waited = table.waitedBefore(location, selection.fromNanos());
    int row = table.rowThatHasWaited(table.first(location), end, waited + 1);
    while (row < end && table.enter(row) < selection.toNanos()) {
      long start = table.enter(row);
      long before = table.waited(row - 1);
      int last = row;
      if (table.waitOf(row) < pixel) {
        // The last wait that ends in the pixel; one that reaches beyond it gets its own step.
        long within = table.waitedBefore(location, start + pixel);
        last = table.rowThatHasWaited(row, end, within);
        last =
            table.waited(last) == within
                ? last
                : table.rowThatHasWaited(row, last, table.waited(last - 1));
      }
      long length = table.enter(last) + table.waitOf(last) - start;
      long sum = table.waited(last) - before;
      WaitKind kind = table.waitKind(table.rowThatHasWaited(row, last, before + (sum + 1) / 2));
      spans.add(new WaitRow.Span(start, start + length, kind, (double) sum / (double) length));
      row = table.rowThatHasWaited(last + 1, end, table.waited(last) + 1);
    }
    return new WaitRow(location, List.copyOf(spans));
  }
}
