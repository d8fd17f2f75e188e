package io.rankline.store.layout;

import io.rankline.model.CallingContext;
import io.rankline.model.Communicator;
import io.rankline.model.Counter;
import io.rankline.model.Definitions;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventKind;
import io.rankline.model.EventType;
import io.rankline.model.Location;
import io.rankline.model.Problem;
import io.rankline.model.ProblemKind;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import io.rankline.model.SourceLocation;
import io.rankline.model.ValueType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads a {@link Manifest}. Every command reads one, so this does without reflection,
 * which would double the start-up time.
 */
public final class ManifestFile {
  /** Raise this when the layout changes, or what a reader makes of a trace. */
  private static final long VERSION = 0x52414e4b_00000002L;

  private static final Manifest BLANK =
      new Manifest(
          0,
          new DefinitionsBuilder("").build(),
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          0,
          0,
          0);

  private final Coder coder;

  private ManifestFile(Coder coder) {
    this.coder = coder;
  }

  /** The manifest's file in the folder of an index. */
  public static Path in(Path folder) {
    return folder.resolve("manifest");
  }

  /** Writes a manifest, with a checksum in its first eight bytes. */
  public static void write(Path folder, Manifest manifest) throws IOException {
    try (Appender out = new Appender(in(folder))) {
      out.putFixed(VERSION);
      new ManifestFile(new Coder(out, null)).manifest(manifest);
      long size = out.finish();
      try (FileChannel file = FileChannel.open(in(folder), StandardOpenOption.WRITE)) {
        long checksum = checksum(MappedFile.of(in(folder), size));
        file.write(
            ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(0, checksum));
      }
    }
  }

  /** The manifest in a folder; empty if it is damaged or of another version. */
  public static Optional<Manifest> read(Path folder) throws IOException {
    long size = Files.size(in(folder));
    if (size < 2 * Long.BYTES) {
      return Optional.empty();
    }
    MappedFile file = MappedFile.of(in(folder), size);
    if (file.fixed(Long.BYTES) != VERSION || file.fixed(0) != checksum(file)) {
      return Optional.empty();
    }
    return Optional.of(
        new ManifestFile(new Coder(null, new Decoder(file, 2 * Long.BYTES))).manifest(BLANK));
  }

  private static long checksum(MappedFile file) {
    CRC32C crc = new CRC32C();
    crc.update(file.window(0).duplicate().position(Long.BYTES));
    return crc.getValue();
  }

  private Manifest manifest(Manifest m) {
    return new Manifest(
        coder.number(m.fingerprint()),
        definitions(m.definitions()),
        coder.list(m.problems(), new Problem(ProblemKind.MISSING_FILE, 0, ""), this::problem),
        coder.list(m.fileSizes(), 0L, coder::number),
        coder.list(m.locations(), LocationEntry.EMPTY, this::entry),
        coder.list(m.pairs(), new PairList(0, 0, 0), this::pairs),
        coder.list(m.eventsByType(), 0L, coder::number),
        coder.number(m.messages()),
        coder.number(m.messageBytes()),
        coder.number(m.unsizedMessages()));
  }

  private Problem problem(Problem p) {
    return new Problem(
        coder.constant(p.kind()), coder.number(p.count()), coder.text(p.firstPlace()));
  }

  private LocationEntry entry(LocationEntry e) {
    return new LocationEntry(
        coder.index(e.shard()),
        coder.number(e.origin()),
        coder.number(e.length()),
        coder.number(e.events()),
        coder.index(e.maxDepth()),
        coder.number(e.pyramid()),
        coder.number(e.sums()),
        coder.map(e.counters(), Map.entry(0, 0L), coder::index, coder::number));
  }

  private PairList pairs(PairList p) {
    return new PairList(coder.index(p.shard()), coder.number(p.offset()), coder.index(p.count()));
  }

  private Definitions definitions(Definitions d) {
    return new Definitions(
        coder.text(d.format()),
        coder.number(d.ticksPerSecond()),
        coder.list(
            d.locations(),
            new Location(0, "", "", "", Location.Kind.THREAD, 0, 0, 0, true),
            this::location),
        coder.list(d.regions(), new Region(0, "", "", RegionKind.IDLE, null, 0, ""), this::region),
        coder.list(
            d.counters(),
            new Counter(0, "", "", false, Counter.Scope.POINT, ValueType.SIGNED, 0),
            this::counter),
        coder.list(
            d.communicators(), new Communicator(0, "", List.of(), List.of()), this::communicator),
        coder.list(d.contexts(), new CallingContext(0, 0, 0, null), this::context),
        coder.list(d.eventTypes(), EventKind.OTHER.standardType(), this::eventType),
        coder.list(d.labels(), "", coder::text),
        Set.copyOf(
            coder.list(List.copyOf(d.unrecorded()), Definitions.Unrecorded.CALLS, coder::constant)),
        coder.map(d.properties(), Map.entry("", ""), coder::text, coder::text));
  }

  private Location location(Location l) {
    return new Location(
        coder.number(l.id()),
        coder.text(l.name()),
        coder.text(l.process()),
        coder.text(l.node()),
        coder.constant(l.kind()),
        coder.index(l.rank()),
        coder.index(l.thread()),
        coder.index(l.endpoint()),
        coder.flag(l.declared()));
  }

  private Region region(Region r) {
    return new Region(
        coder.number(r.id()),
        coder.text(r.name()),
        coder.text(r.group()),
        coder.constant(r.kind()),
        source(r.source()),
        coder.index(r.color()),
        coder.text(r.style()));
  }

  private @Nullable SourceLocation source(@Nullable SourceLocation source) {
    SourceLocation s = source != null ? source : new SourceLocation("", 0);
    return coder.flag(source != null)
        ? new SourceLocation(coder.text(s.file()), coder.index(s.line()))
        : null;
  }

  private Counter counter(Counter c) {
    return new Counter(
        coder.number(c.id()),
        coder.text(c.name()),
        coder.text(c.unit()),
        coder.flag(c.accumulates()),
        coder.constant(c.scope()),
        coder.constant(c.type()),
        coder.real(c.scale()));
  }

  private Communicator communicator(Communicator c) {
    return new Communicator(
        coder.number(c.id()),
        coder.text(c.name()),
        coder.indices(c.members()),
        coder.indices(c.remoteMembers()));
  }

  private CallingContext context(CallingContext c) {
    return new CallingContext(
        coder.number(c.id()), coder.index(c.parent()), coder.index(c.region()), source(c.source()));
  }

  private EventType eventType(EventType t) {
    return new EventType(
        coder.text(t.name()),
        coder.constant(t.kind()),
        coder.list(t.fields(), new EventType.Field("", ValueType.NUMBER), this::field),
        coder.index(t.color()));
  }

  private EventType.Field field(EventType.Field f) {
    return new EventType.Field(coder.text(f.name()), coder.constant(f.type()));
  }
}
