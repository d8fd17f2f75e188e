package io.rankline.analysis.diagnosis;

import io.rankline.analysis.WaitKind;
import io.rankline.model.Definitions;
import io.rankline.model.MpiOperation;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the calls of a region can wait for. */
enum Role {
  /** No communication. */
  WORK(null),
  /** A parallel region of OpenMP. */
  FORK(null),
  /** Any other OpenMP construct that does not wait. */
  PARALLEL(null),
  INIT(null),
  FINALIZE(WaitKind.UNKNOWN),
  SEND(WaitKind.LATE_RECEIVER),
  RECEIVE(WaitKind.LATE_SENDER),
  /** Sends and receives. */
  EXCHANGE(WaitKind.LATE_SENDER),
  /** Completes sends and receives that were started earlier. */
  COMPLETE(WaitKind.LATE_SENDER),
  PROBE(WaitKind.LATE_SENDER),
  /** Starts a transfer and returns. */
  START(null),
  /** Returns at once, but a loop of them waits. */
  TEST(null),
  /** Any other MPI call. One that takes long may have been blocked. */
  OTHER(null),
  BARRIER(WaitKind.BARRIER),
  ALL_TO_ALL(WaitKind.NXN),
  ONE_TO_ALL(WaitKind.LATE_BROADCAST),
  ALL_TO_ONE(WaitKind.EARLY_REDUCE),
  SCAN(WaitKind.EARLY_SCAN),
  /** A collective whose records do not tell who needs whom. */
  IRREGULAR(WaitKind.UNKNOWN),
  THREAD_BARRIER(WaitKind.OPENMP_BARRIER);

  /** A call that takes longer than this with no known reason may have been blocked. */
  static final long LONG_CALL_NANOS = 50_000;

  /** The pattern of a call that has this role alone. */
  final int pattern;

  Role(@Nullable WaitKind kind) {
    pattern = kind == null ? CallTable.NO_PATTERN : kind.ordinal();
  }

  /** The role of each region. */
  static Role[] of(Definitions definitions) {
    boolean knowsMpi =
        definitions.regions().stream().anyMatch(region -> region.kind() == RegionKind.MPI);
    boolean byName = !knowsMpi && !definitions.unrecorded().contains(Definitions.Unrecorded.CALLS);
    return definitions.regions().stream()
        .map(region ->
            byName && region.kind() == RegionKind.COMPUTATION ? ofName(region.name()) : of(region))
        .toArray(Role[]::new);
  }

  /** Logs that a program wrote itself have states such as "Waiting for job" in place of calls. */
  private static Role ofName(String name) {
    return switch (name.toLowerCase(Locale.ROOT).split("[^a-z]", 2)[0]) {
      case "wait", "waiting", "recv", "receive", "receiving" -> RECEIVE;
      case "send", "sending" -> SEND;
      case "barrier" -> BARRIER;
      default -> WORK;
    };
  }

  private static Role of(Region region) {
    if (region.kind() == RegionKind.OPENMP) {
      String name = region.name().toLowerCase(Locale.ROOT);
      String construct = name.split("@", 2)[0]; // a source file follows
      if (construct.contains("barrier") && !name.startsWith("pthread_")) {
        return THREAD_BARRIER;
      }
      return construct.contains("parallel") ? FORK : PARALLEL;
    }
    return region.operation().map(Role::of).orElse(WORK);
  }

  static Role of(MpiOperation operation) {
    return switch (operation) {
      case INIT -> INIT;
      case FINALIZE -> FINALIZE;
      case SEND -> SEND;
      case RECEIVE -> RECEIVE;
      case SEND_RECEIVE -> EXCHANGE;
      case WAIT -> COMPLETE;
      case START_SEND, START_RECEIVE -> START;
      case TEST -> TEST;
      case PROBE -> PROBE;
      case BARRIER -> BARRIER;
      case BROADCAST, SCATTER, SCATTERV -> ONE_TO_ALL;
      case GATHER, GATHERV, REDUCE -> ALL_TO_ONE;
      case ALLGATHER, ALLGATHERV, ALLTOALL, ALLREDUCE, REDUCE_SCATTER, REDUCE_SCATTER_BLOCK ->
          ALL_TO_ALL;
      case ALLTOALLV, ALLTOALLW -> IRREGULAR;
      case SCAN, EXSCAN -> SCAN;
      case OTHER -> OTHER;
    };
  }

  /** Whether the time in it is communication or synchronisation. */
  boolean communicates() {
    return compareTo(PARALLEL) > 0;
  }

  /** Whether it is a collective whose waiting can be told. */
  boolean isCollective() {
    return compareTo(BARRIER) >= 0 && this != IRREGULAR;
  }

  /** Whether a message in it is known to have held it up. */
  boolean blocksOnMessages() {
    return this == SEND || this == RECEIVE || this == EXCHANGE || this == COMPLETE;
  }
}
