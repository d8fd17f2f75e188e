package io.rankline.analysis.diagnosis;

import io.rankline.analysis.WaitKind;
import io.rankline.analysis.Waiting;
import io.rankline.model.ProblemKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Says what a diagnosis could not know, and why. */
final class Unknowns {
  private static final int MOST_NAMES = 3;

  /** Less unknown time than this part of all time in MPI is left to the tables. */
  private static final double NOTABLE = 0.02;

  private Unknowns() {}

  static List<String> of(
      Run run, LinkedCalls.Tally tally, Waiting waiting, boolean estimatesGains) {
    List<String> sentences = new ArrayList<>();
    long sends = run.problems(ProblemKind.UNMATCHED_SEND);
    long receives = run.problems(ProblemKind.UNMATCHED_RECEIVE);
    if (run.isSampled()) {
      sentences.add(
          "The trace is sampled, so it does not tell who waits for whom. Blame is inferred from who was computing while others were blocked.");
    } else if (sends + receives > 0) {
      sentences.add(
          "The other end of "
              + Words.count(sends + receives)
              + (receives == 0 ? " send" : sends == 0 ? " receive" : " send and receive record")
              + (sends + receives == 1 ? "" : "s")
              + " is missing, so serialisation and transfer efficiency are unknown.");
    }
    double unknown = waiting.total().of(WaitKind.UNKNOWN);
    if (unknown > NOTABLE * waiting.mpiSeconds() && !run.isSampled()) {
      List<String> names =
          waiting.byRegion().stream()
              .filter(row -> row.times().of(WaitKind.UNKNOWN) > NOTABLE * unknown)
              .sorted(Comparator.comparingDouble(row -> -row.times().of(WaitKind.UNKNOWN)))
              .limit(MOST_NAMES)
              .map(Waiting.Region::name)
              .toList();
      sentences.add(
          "No record tells what "
              + Words.seconds(unknown)
              + (names.isEmpty() ? " in calls" : " in " + Words.list(names))
              + " waited for. The blame for that time is inferred from who was still computing.");
    }
    if (!waiting.unknownKinds().isEmpty()) {
      sentences.add(
          "The records tell too little to measure these kinds of waiting: "
              + Words.list(waiting.unknownKinds().stream().map(WaitKind::label).toList())
              + ".");
    }
    if (estimatesGains) {
      sentences.add("The run cannot be replayed in full, so gains are estimated from the waiting.");
    }
    if (tally.partialCollectives() > 0) {
      sentences.add(
          "In "
              + Words.count(tally.partialCollectives())
              + (tally.partialCollectives() == 1 ? " collective" : " collectives")
              + " a member's record is missing, so the waiting there may be longer.");
    }
    if (run.problems(ProblemKind.TRUNCATED_FILE) + run.problems(ProblemKind.MISSING_FILE) > 0) {
      sentences.add("Files are cut off or missing, so a cause in the lost part cannot be seen.");
    }
    return List.copyOf(sentences);
  }
}
