package io.rankline.analysis.diagnosis;

import io.rankline.analysis.ClockRepair;
import io.rankline.analysis.Culprit;
import io.rankline.analysis.Efficiency;
import io.rankline.analysis.Finding;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.analysis.WaitKind;
import io.rankline.analysis.Waiting;
import io.rankline.model.Location;
import io.rankline.model.RegionKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts the figures of a diagnosis into sentences, and leaves out what is too small to matter. */
final class Findings {
  private static final int MOST_CULPRITS = 3;
  private static final int MOST_KINDS = 2;

  /** A loss below this part of all time is left to the tables. */
  private static final double NOTABLE = 0.05;

  /** POP takes efficiencies above this as acceptable. */
  private static final double ACCEPTABLE = 0.8;

  private final Run run;
  private final CallTable table;
  private final Selection selection;
  private final Profiles profiles;
  private final List<Integer> workers;
  private final double runtime;
  private final double allTime;
  private final double allThreadsTime;

  /** What the workers are: "ranks" or "threads". */
  private final String noun;

  private final List<Finding> findings = new ArrayList<>();

  Findings(Run run, CallTable table, Selection selection, Profiles profiles) {
    this.run = run;
    this.table = table;
    this.selection = selection;
    this.profiles = profiles;
    workers = profiles.workers(selection.locations());
    runtime = profiles.runtime(workers) / 1e9;
    allTime = profiles.spanOf(workers) / 1e9;
    allThreadsTime = profiles.spanOf(selection.locations()) / 1e9;
    noun = workers.size() > 1 && ranksOf(workers).size() == 1 ? "threads" : "ranks";
  }

  List<Finding> list() {
    return List.copyOf(findings);
  }

  /** The regions of one location share a finding. */
  void addCulprits(List<Culprit> culprits, OptionalDouble together) {
    Map<List<Integer>, List<Culprit>> byPlace =
        culprits.stream()
            .collect(
                Collectors.groupingBy(Culprit::locations, LinkedHashMap::new, Collectors.toList()));
    for (List<Culprit> ofPlace : byPlace.values().stream().limit(MOST_CULPRITS).toList()) {
      Culprit worst = ofPlace.get(0);
      String text = describe(worst);
      if (ofPlace.size() > 1) {
        List<String> others =
            ofPlace.stream()
                .skip(1)
                .limit(MOST_CULPRITS)
                .map(other -> other.work() + " (" + Words.seconds(other.costSeconds()) + ")")
                .toList();
        text += " More waiting goes back to its " + Words.list(others) + ".";
      }
      if (findings.isEmpty() && culprits.size() > 1 && together.isPresent()) {
        String all = culprits.size() == 2 ? "both" : "all " + culprits.size();
        text +=
            " Without " + all + " culprits the run would " + shorter(together.getAsDouble()) + ".";
      }
      findings.add(
          new Finding(
              Finding.Kind.CULPRIT, text, worst.costSeconds(), worst.example(), worst.region()));
    }
  }

  private String describe(Culprit culprit) {
    boolean one = culprit.locations().size() == 1;
    List<Integer> ranks = ranksOf(culprit.locations());
    Location first = run.location(culprit.locations().get(0));
    String who =
        one && noun.equals("threads")
            ? "thread " + first.thread()
            : one
                ? Words.place(first)
                : ranks.size() == culprit.locations().size() && first.thread() == 0
                    ? Words.ranks(ranks)
                    : Words.count(culprit.locations().size()) + " threads of " + Words.ranks(ranks);
    double whole =
        first.thread() == 0 && culprit.costSeconds() < allTime ? allTime : allThreadsTime;
    String text =
        Words.capital(who)
            + (one ? " spends " : " each spend about ")
            + Words.seconds(culprit.excessSeconds())
            + " longer than the others in "
            + culprit.work()
            + ", "
            + when(culprit)
            + (culprit.doesFewerTasks()
                ? ", for the tasks that it does. Others take over the rest, which costs "
                : ". That causes " + Words.seconds(culprit.costSeconds()) + " of waiting, ")
            + Words.percent(culprit.costSeconds() / Math.max(whole, culprit.costSeconds()))
            + " of all time.";
    return culprit.gainSeconds().isEmpty()
        ? text
        : text + " Without it the run would " + shorter(culprit.gainSeconds().getAsDouble()) + ".";
  }

  private String when(Culprit culprit) {
    double length = (double) selection.toNanos() - selection.fromNanos();
    boolean fromStart = culprit.sinceNanos() - selection.fromNanos() < NOTABLE * length;
    boolean toEnd = selection.toNanos() - culprit.untilNanos() < 2 * NOTABLE * length;
    String since = fromStart ? "the start" : Words.nanos((double) culprit.sinceNanos());
    return "from "
        + since
        + (toEnd ? (fromStart ? "" : " on") : " to " + Words.nanos((double) culprit.untilNanos()));
  }

  private String shorter(double gain) {
    return gain < 0.005 * runtime
        ? "be hardly shorter, as other work is as slow"
        : "be " + Words.seconds(gain) + " (" + Words.percent(gain / runtime) + ") shorter";
  }

  void addLosses(
      Waiting waiting, WaitSums sums, Optional<Efficiency> efficiency, boolean hasCulprit) {
    List<Finding> losses = new ArrayList<>();
    Arrays.stream(WaitKind.values())
        .filter(kind -> waiting.total().of(kind) > NOTABLE * wholeOf(kind, waiting))
        .sorted(Comparator.comparingDouble(kind -> -waiting.total().of(kind)))
        .limit(MOST_KINDS)
        .forEach(kind -> losses.add(waiting(kind, waiting, sums.longest(kind))));
    efficiency.flatMap(this::efficiency).ifPresent(losses::add);
    idleStreams(waiting).ifPresent(losses::add);
    inputOutput(waiting).ifPresent(losses::add);
    losses.sort(Comparator.comparingDouble(Finding::costSeconds).reversed());
    findings.addAll(losses);
    if (!hasCulprit) {
      findings.add(
          new Finding(
              Finding.Kind.NO_CULPRIT,
              acquittal(waiting, efficiency),
              0,
              selection,
              Trace.NO_REGION));
    }
  }

  private double wholeOf(WaitKind kind, Waiting waiting) {
    return isOfThreads(kind, waiting) ? allThreadsTime : allTime;
  }

  /** Whether a kind of waiting is mostly on other threads than the first of each rank. */
  private static boolean isOfThreads(WaitKind kind, Waiting waiting) {
    return kind == WaitKind.OPENMP_BARRIER || waiting.total().of(kind) > 2 * waiting.mpiSeconds();
  }

  private String acquittal(Waiting waiting, Optional<Efficiency> efficiency) {
    if (workers.size() < 2) {
      return workers.isEmpty()
          ? "No thread records calls here, so there is nothing to diagnose."
          : "Only one thread records calls here, so none can stand out from others.";
    }
    if (waiting.mpiSeconds() == 0 && waiting.byRegion().isEmpty()) {
      return "No culprit can be named: the trace shows no call in which "
          + noun
          + " wait for each other.";
    }
    return "None of the "
        + noun
        + " stands out as a cause of waiting"
        + efficiency
            .map(known -> "; the load balance is " + Words.ratio(known.loadBalance()))
            .orElse("")
        + ".";
  }

  private Finding waiting(WaitKind kind, Waiting waiting, int longest) {
    double seconds = waiting.total().of(kind);
    Waiting.Region worst =
        Collections.max(
            waiting.byRegion(), Comparator.comparingDouble(row -> row.times().of(kind)));
    double share = worst.times().of(kind) / seconds;
    String text =
        (isOfThreads(kind, waiting) ? "Threads" : Words.capital(noun))
            + (kind == WaitKind.UNKNOWN ? " spend " : " wait ")
            + (waiting.unknownKinds().contains(kind) ? "at least " : "")
            + Words.seconds(seconds)
            + " ("
            + Words.percent(seconds / Math.max(seconds, wholeOf(kind, waiting)))
            + " of all time) "
            + kind.phrase()
            + (share > 0.995 ? ", in " : ", " + Words.percent(share) + " of it in ")
            + worst.name()
            + ".";
    int cause = table.cause(longest);
    List<Integer> both =
        Stream.of(table.owner(longest), table.owner(cause < 0 ? longest : cause))
            .distinct()
            .toList();
    Selection evidence = new Selection(table.enter(longest), table.leave(longest) + 1, both);
    return new Finding(Finding.Kind.WAITING, text, seconds, evidence, table.region(longest));
  }

  /** Names the factor that loses the most. */
  private Optional<Finding> efficiency(Efficiency pop) {
    if (pop.parallel() >= ACCEPTABLE || workers.size() < 2) {
      return Optional.empty();
    }
    Comparator<Integer> byWork = Comparator.comparingDouble(at -> profiles.useful[at]);
    int most = Collections.max(workers, byWork);
    int least = Collections.min(workers, byWork);
    double serialisation = pop.serialisation().orElse(pop.communication());
    double transfer = pop.transfer().orElse(1);
    boolean unbalanced = pop.loadBalance() <= Math.min(serialisation, transfer);
    double lost = 1 - Math.min(pop.loadBalance(), Math.min(serialisation, transfer));
    double setUp = workers.stream().mapToDouble(at -> profiles.setUp[at]).sum() / 1e9 / allTime;
    String reason;
    if (setUp > (1 - pop.parallel()) / 2) {
      reason = "starting and ending MPI takes " + Words.percent(setUp) + " of it";
    } else if (unbalanced) {
      reason =
          "the load is uneven (balance "
              + Words.ratio(pop.loadBalance())
              + "): "
              + Words.place(run.location(most))
              + " computes for "
              + Words.nanos(profiles.useful[most])
              + ", "
              + Words.place(run.location(least))
              + " for "
              + Words.nanos(profiles.useful[least]);
    } else if (pop.serialisation().isEmpty()) {
      reason =
          "even the busiest spends "
              + Words.percent(1 - pop.communication())
              + " of the run communicating or waiting";
    } else if (serialisation <= transfer) {
      reason =
          "they hold each other up in turn (serialisation "
              + Words.ratio(serialisation)
              + "), which no faster network would change";
    } else {
      reason =
          "transfers take long: on an ideal network the run would "
              + shorter((1 - transfer) * runtime);
    }
    String text =
        "The "
            + noun
            + " compute for "
            + Words.percent(pop.parallel())
            + " of the time, chiefly because "
            + reason
            + ".";

    return Optional.of(
        new Finding(
            Finding.Kind.EFFICIENCY,
            text,
            Math.max(setUp, lost * pop.parallel()) * allTime,
            unbalanced ? selection.on(List.of(most, least)) : selection,
            Trace.NO_REGION));
  }

  private Optional<Finding> idleStreams(Waiting waiting) {
    List<Integer> streams = selection.locations().stream().filter(run::isStream).toList();
    double idle = waiting.gpuIdleSeconds().orElse(0);
    double busy = streams.stream().mapToDouble(at -> profiles.useful[at]).sum() / 1e9;
    if (idle <= (1 - ACCEPTABLE) * (idle + busy)) {
      return Optional.empty();
    }
    String text =
        (streams.size() == 1
                ? "The GPU stream is"
                : "The " + Words.count(streams.size()) + " GPU streams are")
            + " idle for "
            + Words.percent(idle / (idle + busy))
            + " of the time, and busy for "
            + Words.seconds(busy)
            + " in all.";
    return Optional.of(
        new Finding(Finding.Kind.GPU_IDLE, text, idle, selection.on(streams), Trace.NO_REGION));
  }

  private Optional<Finding> inputOutput(Waiting waiting) {
    double seconds = waiting.ioSeconds().orElse(0);
    if (seconds <= NOTABLE * allTime) {
      return Optional.empty();
    }
    int worst =
        Collections.max(selection.locations(), Comparator.comparingDouble(at -> profiles.io[at]));
    int region =
        Arrays.stream(profiles.regionsOf(worst))
            .filter(at -> at >= 0 && run.definitions().regions().get(at).kind() == RegionKind.IO)
            .boxed()
            .max(Comparator.comparingDouble(at -> profiles.time(worst, at)))
            .orElse(Trace.NO_REGION);
    String text =
        "I/O takes "
            + Words.seconds(seconds)
            + " ("
            + Words.percent(seconds / Math.max(seconds, allTime))
            + " of all time), most on "
            + Words.place(run.location(worst))
            + " with "
            + Words.nanos(profiles.io[worst])
            + (region == Trace.NO_REGION ? "." : ", chiefly in " + run.regionName(region) + ".");
    return Optional.of(
        new Finding(Finding.Kind.IO, text, seconds, selection.on(List.of(worst)), region));
  }

  /** Clocks that still disagree make all else doubtful, so then they come first. */
  void addClocks(ClockRepair clocks) {
    if (!clocks.sentence().isEmpty()) {
      Set<Integer> ranks = new HashSet<>(clocks.ranks());
      List<Integer> moved =
          selection.locations().stream()
              .filter(at -> ranks.contains(run.location(at).rank()))
              .toList();
      Selection evidence = moved.isEmpty() ? selection : selection.on(moved);
      findings.add(
          clocks.changed() ? findings.size() : 0,
          new Finding(Finding.Kind.CLOCKS, clocks.sentence(), 0, evidence, Trace.NO_REGION));
    }
  }

  private List<Integer> ranksOf(List<Integer> locations) {
    return locations.stream().map(at -> run.location(at).rank()).distinct().sorted().toList();
  }
}
