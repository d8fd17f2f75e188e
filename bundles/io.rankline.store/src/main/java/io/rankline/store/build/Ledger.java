package io.rankline.store.build;

import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.Problem;
import io.rankline.model.Problems;
import io.rankline.store.layout.Coder;
import io.rankline.store.layout.LocationEntry;
import io.rankline.store.layout.Manifest;
import io.rankline.store.layout.ManifestFile;
import io.rankline.store.layout.PairList;
import io.rankline.store.layout.ShardFiles;
import io.rankline.store.messages.Mailboxes;
import io.rankline.store.messages.Matches;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What the work on an index has yielded so far. Processes that share the work each write theirs,
 * and read those of the stages before.
 */
final class Ledger {
  final Map<Integer, ShardFiles> shards = new TreeMap<>();
  final Map<Integer, LocationEntry> entries = new ConcurrentHashMap<>();
  final Mailboxes mailboxes = new Mailboxes();
  final Matches matches = new Matches();

  /** By receiving endpoint. */
  final Map<Integer, PairList> pairs = Collections.synchronizedMap(new TreeMap<>());

  /** The spilled records of each location that has some. */
  final Map<Integer, List<RecordSpill.Chain>> chains = new TreeMap<>();

  /** By part, and then by spilled location, so that their order is that of the trace. */
  final Map<Integer, List<Problem>> damage = Collections.synchronizedMap(new TreeMap<>());

  /** The events of each type but leaves. */
  private long[] eventsByType = new long[0];

  synchronized void addChain(int location, RecordSpill.Chain chain) {
    chains.computeIfAbsent(location, _ -> new ArrayList<>()).add(chain);
  }

  void addEvents(long[] byType) {
    eventsByType = LongArrays.ensureCapacity(eventsByType, byType.length);
    for (int type = 0; type < byType.length; type++) {
      eventsByType[type] += byType[type];
    }
  }

  /** Writes this ledger, or reads another into it. */
  void code(Coder coder) {
    ManifestFile parts = new ManifestFile(coder);
    shards.putAll(parts.shards(shards));
    entries.putAll(coder.byIndex(entries, LocationEntry.EMPTY, parts::entry));
    mailboxes.code(coder);
    matches.code(coder);
    pairs.putAll(coder.byIndex(pairs, new PairList(0, 0, 0), parts::pairs));
    damage.putAll(coder.byIndex(damage, List.of(), parts::problems));
    Map<Integer, List<RecordSpill.Chain>> spilled =
        coder.byIndex(chains, List.of(), list -> chains(coder, list));
    long[] events = coder.numbers(eventsByType);
    if (coder.reads()) {
      spilled.forEach((location, list) -> list.forEach(chain -> addChain(location, chain)));
      addEvents(events);
    }
  }

  private static List<RecordSpill.Chain> chains(Coder coder, List<RecordSpill.Chain> chains) {
    return coder.list(
        chains,
        new RecordSpill.Chain(0, 0, 0),
        c ->
            new RecordSpill.Chain(
                coder.index(c.part()), coder.index(c.shard()), coder.number(c.last())));
  }

  /** The damage that reading has met. */
  Problems problems() {
    Problems all = new Problems();
    for (List<Problem> ofItem : damage.values()) {
      ofItem.forEach(problem -> all.add(problem.kind(), problem.count(), problem::firstPlace));
    }
    return all;
  }

  /** The manifest, once all work is in this ledger. It adds to the problems. */
  Manifest manifest(long fingerprint, Definitions definitions, Problems problems) {
    List<LocationEntry> locations = new ArrayList<>();
    long[] counts = Arrays.copyOf(eventsByType, definitions.eventTypes().size());
    long leaves = -Arrays.stream(counts).sum();
    for (int location = 0; location < definitions.locations().size(); location++) {
      locations.add(entries.getOrDefault(location, LocationEntry.EMPTY));
      leaves += locations.get(location).events();
    }
    counts[EventKind.LEAVE.ordinal()] = leaves;
    Limits.checkDuration(definitions, locations);
    mailboxes.report(matches, definitions.locations(), problems);
    return new Manifest(
        fingerprint,
        definitions,
        problems.list(),
        shards,
        locations,
        List.copyOf(pairs.values()),
        new LongArrayList(counts),
        matches.messages(),
        matches.bytes(),
        matches.unsized());
  }
}
