package io.rankline.store.messages;

import io.rankline.model.Location;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The spilled halves of all locations, and how many of them have found their other half. */
public final class Mailboxes {
  private final Map<Integer, Runs> sends = new TreeMap<>();
  private final Map<Integer, Runs> receives = new TreeMap<>();
  private final Map<Integer, List<Runs>> sendsByEndpoint = new HashMap<>();
  private final Map<Integer, List<Runs>> receivesByEndpoint = new TreeMap<>();
  private long[] matchedSends = new long[0];
  private long[] matchedReceives = new long[0];
  private long[] earlyReceives = new long[0];
  private long messages;
  private long bytes;
  private long unsized;

  synchronized void add(Runs sent, Runs received) {
    if (sent.count() > 0) {
      sends.put(sent.location(), sent);
    }
    if (received.count() > 0) {
      receives.put(received.location(), received);
    }
  }

  /** Ends the collecting, and returns the endpoints that receive anything. */
  public synchronized List<Integer> seal(List<Location> locations) {
    group(sends, sendsByEndpoint, locations);
    group(receives, receivesByEndpoint, locations);
    matchedSends = new long[locations.size()];
    matchedReceives = new long[locations.size()];
    earlyReceives = new long[locations.size()];
    return new ArrayList<>(receivesByEndpoint.keySet());
  }

  private static void group(
      Map<Integer, Runs> all, Map<Integer, List<Runs>> byEndpoint, List<Location> locations) {
    for (Runs runs : all.values()) {
      byEndpoint
          .computeIfAbsent(locations.get(runs.location()).endpoint(), absent -> new ArrayList<>())
          .add(runs);
    }
  }

  synchronized List<Runs> sendsOf(int endpoint) {
    return sendsByEndpoint.getOrDefault(endpoint, List.of());
  }

  synchronized List<Runs> receivesOf(int endpoint) {
    return receivesByEndpoint.getOrDefault(endpoint, List.of());
  }

  synchronized void matched(int sender, int receiver, PairWriter.Totals totals) {
    matchedSends[sender] += totals.messages();
    matchedReceives[receiver] += totals.messages();
    earlyReceives[receiver] += totals.early();
    messages += totals.messages();
    bytes += totals.bytes();
    unsized += totals.unsized();
  }

  /** The number of matched messages. */
  public synchronized long messages() {
    return messages;
  }

  /** Their size, as far as it is recorded. */
  public synchronized long bytes() {
    return bytes;
  }

  /** The number of those whose size is not recorded. */
  public synchronized long unsized() {
    return unsized;
  }

  /** Counts the halves that stay alone, and the messages that run backwards. */
  public synchronized void report(List<Location> locations, Problems problems) {
    for (Runs runs : sends.values()) {
      long alone = runs.count() - matchedSends[runs.location()];
      problems.add(ProblemKind.UNMATCHED_SEND, alone, locations.get(runs.location())::label);
    }
    for (Runs runs : receives.values()) {
      Supplier<String> place = locations.get(runs.location())::label;
      problems.add(
          ProblemKind.UNMATCHED_RECEIVE, runs.count() - matchedReceives[runs.location()], place);
      problems.add(ProblemKind.RECEIVE_BEFORE_SEND, earlyReceives[runs.location()], place);
    }
  }
}
