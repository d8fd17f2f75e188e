package io.rankline.analysis.diagnosis;

import io.rankline.model.Location;
import io.rankline.model.TraceException;
import io.rankline.store.Annex;
import io.rankline.store.Track;
import io.rankline.store.build.Folders;
import io.rankline.store.layout.LocationEntry;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * A {@link CallTable} in a draft folder whose messages and collectives are linked, and whose waits
 * are not charged yet. Closing removes the folder.
 *
 * @param shards the number of files that hold the rows
 */
record LinkedCalls(Annex.Workspace draft, int shards, CallTable table, Notes notes, Tally tally)
    implements Closeable {

  /** The records of each location that a look at one end of a long run reads, at the least. */
  private static final long LEAST_GLIMPSE = 256;

  /** The records of all locations that it reads. */
  private static final long GLIMPSE = 200_000;

  /** How much of a run is read. Only the whole has its messages linked. */
  enum Part {
    WHOLE,
    START,
    END
  }

  /**
   * What linking has found.
   *
   * @param violations the receives and the ends of collectives that come too early
   * @param partialCollectives those that were linked though a member's record is missing
   */
  record Tally(long violations, long partialCollectives) {}

  private record Shard(long rows, IntArrayList locations, List<Attendance> attendances) {}

  private static long glimpse(Run run) {
    return Math.max(LEAST_GLIMPSE, GLIMPSE / Math.max(1, run.locations()));
  }

  static LinkedCalls read(Run run, Part part) throws IOException {
    Annex.Workspace draft = run.index().annex().draft();
    try {
      return read(run, part, draft);
    } catch (IOException | RuntimeException | Error fault) {
      draft.close();
      throw fault;
    }
  }

  private static LinkedCalls read(Run run, Part part, Annex.Workspace draft) throws IOException {
    int[] first = new int[run.locations()];
    int[] end = new int[first.length];
    Role[] roles = Role.of(run.definitions());
    AtomicInteger next = new AtomicInteger();
    Path folder = draft.folder();
    List<Shard> shards =
        run.onAllWorkers(worker -> {
          try (RowWriter out = new RowWriter(rows(folder, worker), notes(folder, worker))) {
            CallReader reader = new CallReader(run, roles, out);
            IntArrayList done = new IntArrayList();
            for (int at = next.getAndIncrement(); at < end.length; at = next.getAndIncrement()) {
              if (run.entry(at).events() > 0 && run.location(at).kind() != Location.Kind.METRIC) {
                first[at] = out.next();
                long most = part == Part.START ? glimpse(run) : Long.MAX_VALUE;
                reader.read(at, part == Part.END ? nearEnd(run, at) : Long.MIN_VALUE, most);
                end[at] = out.next();
                done.add(at);
              }
            }
            return new Shard(out.written(), done, reader.attendances());
          } catch (IOException fault) {
            throw new UncheckedIOException(fault);
          }
        });
    List<Attendance> attendances = renumber(shards, first, end, folder);
    CallTable table = new CallTable(mapRows(folder, shards.size(), true), first, end);
    List<Path> noteFiles =
        IntStream.range(0, shards.size()).mapToObj(i -> notes(folder, i)).toList();
    Notes notes = new Notes(table, Cells.map(noteFiles, Notes.ROW_BYTES, true));
    for (Path file : noteFiles) {
      Folders.removeTree(file);
    }
    long early = part == Part.WHOLE ? MessageLinker.linkAll(run, notes) : 0;
    CollectiveLinker collectives = new CollectiveLinker(run, notes, part);
    collectives.linkAll(attendances);
    Tally tally = new Tally(early + collectives.violations(), collectives.partial());
    return new LinkedCalls(draft, shards.size(), table, notes, tally);
  }

  /** A time after which a location has about a glimpse of records. */
  private static long nearEnd(Run run, int location) {
    LocationEntry entry = run.entry(location);
    Track track = run.index().track(location);
    long end = entry.origin() + entry.length();
    double span = Math.max(1, (double) entry.length() * glimpse(run) / entry.events());
    while (span < entry.length()
        && entry.events() - track.eventsBefore(end - (long) span) < glimpse(run) / 2) {
      span *= 2;
    }
    return end - (long) Math.min(span, (double) entry.length());
  }

  /** Numbers the rows through all files, and returns all attendances. */
  private static List<Attendance> renumber(List<Shard> shards, int[] first, int[] end, Path folder)
      throws TraceException {
    List<Attendance> attendances = new ArrayList<>();
    long base = 0;
    for (Shard shard : shards) {
      if (base + shard.rows() >= Integer.MAX_VALUE) {
        throw new TraceException(
            folder, "a diagnosis takes up to 2 billion communication calls; cut the trace first");
      }
      for (int location : shard.locations()) {
        first[location] += (int) base;
        end[location] += (int) base;
      }
      for (Attendance attendance : shard.attendances()) {
        attendance.last += (int) base;
        attendances.add(attendance);
      }
      base += Cells.rounded(shard.rows());
    }
    return attendances;
  }

  static Cells mapRows(Path folder, int shards, boolean writable) throws IOException {
    return Cells.map(
        IntStream.range(0, shards).mapToObj(shard -> rows(folder, shard)).toList(),
        CallTable.ROW_BYTES,
        writable);
  }

  static Path rows(Path folder, int shard) {
    return folder.resolve("rows-" + shard);
  }

  private static Path notes(Path folder, int shard) {
    return folder.resolve("notes-" + shard);
  }

  @Override
  public void close() throws IOException {
    draft.close();
  }
}
