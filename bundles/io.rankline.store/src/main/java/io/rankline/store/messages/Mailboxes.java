package io.rankline.store.messages;

import io.rankline.model.Location;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.store.layout.Coder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The spilled halves of all locations. */
public final class Mailboxes {
  private static final Runs BLANK = new Runs(0, 0, 0, new long[0]);

  private final Map<Integer, Runs> sends = new TreeMap<>();
  private final Map<Integer, Runs> receives = new TreeMap<>();
  private final Map<Integer, List<Runs>> sendsByEndpoint = new HashMap<>();
  private final Map<Integer, List<Runs>> receivesByEndpoint = new TreeMap<>();

  synchronized void add(Runs sent, Runs received) {
    if (sent.count() > 0) {
      sends.put(sent.location(), sent);
    }
    if (received.count() > 0) {
      receives.put(received.location(), received);
    }
  }

  /** Writes these mailboxes, or reads others into them. */
  public synchronized void code(Coder coder) {
    for (Map<Integer, Runs> halves : List.of(sends, receives)) {
      halves.putAll(
          coder.byIndex(
              halves,
              BLANK,
              r ->
                  new Runs(
                      coder.index(r.shard()),
                      coder.index(r.location()),
                      coder.number(r.count()),
                      coder.numbers(r.directories()))));
    }
  }

  /** Ends the collecting, and returns the endpoints that receive anything. */
  public synchronized List<Integer> seal(List<Location> locations) {
    group(sends, sendsByEndpoint, locations);
    group(receives, receivesByEndpoint, locations);
    return new ArrayList<>(receivesByEndpoint.keySet());
  }

  private static void group(
      Map<Integer, Runs> all, Map<Integer, List<Runs>> byEndpoint, List<Location> locations) {
    for (Runs runs : all.values()) {
      byEndpoint
          .computeIfAbsent(locations.get(runs.location()).endpoint(), _ -> new ArrayList<>())
          .add(runs);
    }
  }

  synchronized List<Runs> sendsOf(int endpoint) {
    return sendsByEndpoint.getOrDefault(endpoint, List.of());
  }

  synchronized List<Runs> receivesOf(int endpoint) {
    return receivesByEndpoint.getOrDefault(endpoint, List.of());
  }

  /** Counts the halves that stay alone, and the messages that run backwards. */
  public synchronized void report(Matches matches, List<Location> locations, Problems problems) {
    for (Runs runs : sends.values()) {
      long alone = runs.count() - matches.sentBy(runs.location());
      problems.add(ProblemKind.UNMATCHED_SEND, alone, locations.get(runs.location())::label);
    }
    for (Runs runs : receives.values()) {
      Supplier<String> place = locations.get(runs.location())::label;
      problems.add(
          ProblemKind.UNMATCHED_RECEIVE, runs.count() - matches.receivedBy(runs.location()), place);
      problems.add(ProblemKind.RECEIVE_BEFORE_SEND, matches.earlyAt(runs.location()), place);
    }
  }
}
