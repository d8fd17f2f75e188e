package io.rankline.store.layout;

import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.Problem;
import io.rankline.model.ProblemKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The layout of a {@link Manifest} and its parts in a {@link CheckedFile}. */
public final class ManifestFile {
  private static final Manifest BLANK =
      new Manifest(
          0,
          new DefinitionsBuilder("").build(),
          List.of(),
          Map.of(),
          List.of(),
          List.of(),
          List.of(),
          0,
          0,
          0);

  private final Coder coder;

  /** Writes or reads parts of a manifest, as the coder does. */
  public ManifestFile(Coder coder) {
    this.coder = coder;
  }

  /** The manifest's file in the folder of an index. */
  public static Path in(Path folder) {
    return folder.resolve("manifest");
  }

  /** Writes a manifest. */
  public static void write(Path folder, Manifest manifest) throws IOException {
    CheckedFile.write(in(folder), coder -> new ManifestFile(coder).manifest(manifest));
  }

  /** The manifest in a folder; empty if it is damaged or of another version. */
  public static Optional<Manifest> read(Path folder) throws IOException {
    return CheckedFile.read(in(folder)).map(coder -> new ManifestFile(coder).manifest(BLANK));
  }

  private Manifest manifest(Manifest m) {
    return new Manifest(
        coder.number(m.fingerprint()),
        new DefinitionsCoder(coder).definitions(m.definitions()),
        problems(m.problems()),
        shards(m.shards()),
        coder.list(m.locations(), LocationEntry.EMPTY, this::entry),
        coder.list(m.pairs(), new PairList(0, 0, 0), this::pairs),
        coder.list(m.eventsByType(), 0L, coder::number),
        coder.number(m.messages()),
        coder.number(m.messageBytes()),
        coder.number(m.unsizedMessages()));
  }

  /** Codes a list of problems. */
  public List<Problem> problems(List<Problem> problems) {
    return coder.list(
        problems,
        new Problem(ProblemKind.MISSING_FILE, 0, ""),
        p ->
            new Problem(
                coder.constant(p.kind()), coder.number(p.count()), coder.text(p.firstPlace())));
  }

  /** Codes the files of shards. */
  public Map<Integer, ShardFiles> shards(Map<Integer, ShardFiles> shards) {
    return coder.byIndex(
        shards,
        new ShardFiles("", 0, 0),
        s ->
            new ShardFiles(
                coder.text(s.folder()),
                coder.number(s.eventBytes()),
                coder.number(s.summaryBytes())));
  }

  /** Codes a location's entry. */
  public LocationEntry entry(LocationEntry e) {
    return new LocationEntry(
        coder.index(e.shard()),
        coder.number(e.origin()),
        coder.number(e.length()),
        coder.number(e.events()),
        coder.index(e.maxDepth()),
        coder.number(e.pyramid()),
        coder.number(e.sums()),
        coder.byIndex(e.counters(), 0L, coder::number));
  }

  /** Codes the place of a list of pairs. */
  public PairList pairs(PairList p) {
    return new PairList(coder.index(p.shard()), coder.number(p.offset()), coder.index(p.count()));
  }
}
