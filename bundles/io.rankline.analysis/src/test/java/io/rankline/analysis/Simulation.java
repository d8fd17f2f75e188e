package io.rankline.analysis;

import io.rankline.model.EventKind;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A seeded MPI run with noise, shifted clocks and perhaps a planted delay. Runs of one seed differ
 * in nothing but what the delay and the clocks change, so they show what a fix truly gains.
 */
final class Simulation {
  enum Shape {
    RING,
    STENCIL,
    PIPELINE,
    TREE,
    /** Each worker gets one task a round. */
    MASTER_WORKER,
    /** The next task goes to whoever is free. */
    TASK_POOL
  }

  /** How the clocks of the ranks err. */
  enum Timing {
    TRUE,
    SHIFTED,
    DRIFTING
  }

  private static final List<String> REGIONS = List.of("assemble", "solve", "update");
  private static final long STEP_NANOS = 3_000_000;
  private static final long LATENCY_NANOS = 3_000;
  private static final long CALL_NANOS = 500;

  final ScriptedRun run;
  final int slowRank;
  final String slowRegion;

  /** The true time at which the first slow step begins, and that at which the run ends. */
  long slowSince = -1;

  long end;

  private final int ranks;
  private final int steps;
  private final int firstSlowStep;
  private final long delayNanos;
  private final double noise;
  private final int stepsPerReduction;
  private final long[] now;
  private final Random[] jitter;

  Simulation(Shape shape, long seed, boolean delayed, Timing timing) {
    Random random = new Random(HashCommon.murmurHash3(seed * 8 + shape.ordinal()));
    boolean hasMaster = shape.compareTo(Shape.MASTER_WORKER) >= 0;
    // A slow worker of a pool loses only its own time, which among many is no loss worth naming.
    ranks = 4 + random.nextInt(shape == Shape.TASK_POOL ? 4 : 21);
    steps = 40 + random.nextInt(41);
    slowRank = hasMaster ? 1 + random.nextInt(ranks - 1) : random.nextInt(ranks);
    slowRegion = REGIONS.get(random.nextInt(REGIONS.size()));
    firstSlowStep = random.nextInt(steps * 6 / 10);
    double size =
        shape == Shape.TASK_POOL ? 1 + random.nextDouble() : 0.3 + 1.7 * random.nextDouble();
    delayNanos = delayed ? (long) (size * STEP_NANOS) : 0;
    noise = 0.02 + 0.13 * random.nextDouble();
    stepsPerReduction = List.of(1, 5, Integer.MAX_VALUE).get(random.nextInt(3));
    run = new ScriptedRun(ranks);
    now = new long[ranks];
    jitter = new Random[ranks];
    for (int rank = 0; rank < ranks; rank++) {
      jitter[rank] = new Random(random.nextLong());
      long offset = random.nextBoolean() ? random.nextInt(200_000_000) - 100_000_000 : 0;
      double drift = timing == Timing.DRIFTING ? 1e-3 * random.nextGaussian() : 0;
      if (timing != Timing.TRUE) {
        run.rank(rank).readBy(time -> time + offset + (long) (time * drift));
      }
      run.rank(rank).enter(0, "main");
    }
    meet("MPI_Barrier");
    simulate(shape);
    meet("MPI_Barrier");
    for (int rank = 0; rank < ranks; rank++) {
      run.rank(rank).leave(now[rank]);
      end = Math.max(end, now[rank]);
    }
  }

  private void simulate(Shape shape) {
    if (shape == Shape.TASK_POOL) {
      pool();
      return;
    }
    for (int step = 0; step < steps; step++) {
      switch (shape) {
        case RING -> ring(step);
        case STENCIL -> stencil(step);
        case PIPELINE -> pipeline(step);
        case TREE -> tree(step);
        default -> round(step);
      }
      if (shape.compareTo(Shape.STENCIL) <= 0 && (step + 1) % stepsPerReduction == 0) {
        meet("MPI_Allreduce");
      }
    }
  }

  /** Now and then the system takes a fifth of a step away. */
  private void compute(int rank, int step) {
    boolean slow = rank == slowRank && step >= firstSlowStep && delayNanos > 0;
    slowSince = slow && slowSince < 0 ? now[rank] : slowSince;
    for (String region : REGIONS) {
      double usual =
          (double) STEP_NANOS / REGIONS.size() * (1 + noise * jitter[rank].nextGaussian());
      long length =
          (long) Math.max(1, usual) + (jitter[rank].nextInt(100) == 0 ? STEP_NANOS / 5 : 0);
      length += slow && region.equals(slowRegion) ? delayNanos : 0;
      run.rank(rank).call(region, now[rank], now[rank] += length);
    }
  }

  /** Returns when the message can arrive. */
  private long send(int rank, int to) {
    run.rank(rank).send(now[rank], now[rank] += CALL_NANOS, to);
    return now[rank] + LATENCY_NANOS + jitter[rank].nextInt((int) LATENCY_NANOS);
  }

  private void receive(int rank, int from, long arrival) {
    run.rank(rank).receive(now[rank], now[rank] = Math.max(now[rank] + CALL_NANOS, arrival), from);
  }

  private void meet(String name) {
    long last = Arrays.stream(now).max().orElseThrow();
    for (int rank = 0; rank < ranks; rank++) {
      long leave = last + LATENCY_NANOS + jitter[rank].nextInt((int) LATENCY_NANOS);
      run.rank(rank).collective(name, now[rank], leave, ScriptedRun.WORLD, -1);
      now[rank] = leave;
    }
  }

  private void ring(int step) {
    long[] arrivals = new long[ranks];
    for (int rank = 0; rank < ranks; rank++) {
      compute(rank, step);
      arrivals[rank] = send(rank, (rank + 1) % ranks);
    }
    for (int rank = 0; rank < ranks; rank++) {
      int left = (rank + ranks - 1) % ranks;
      receive(rank, left, arrivals[left]);
    }
  }

  /** A grid with open borders, and a Waitall for all halos. */
  private void stencil(int step) {
    long[] sent = new long[ranks];
    for (int rank = 0; rank < ranks; rank++) {
      compute(rank, step);
      for (int other : neighbours(rank)) {
        run.rank(rank).startReceive(now[rank], now[rank] += CALL_NANOS, other);
        run.rank(rank).startSend(now[rank], now[rank] += CALL_NANOS, other, ranks + other);
      }
      sent[rank] = now[rank];
    }
    for (int rank = 0; rank < ranks; rank++) {
      ScriptedRun.Line line = run.rank(rank).enter(now[rank], "MPI_Waitall");
      for (int other : neighbours(rank)) {
        now[rank] = Math.max(now[rank], sent[other] + LATENCY_NANOS);
      }
      for (int other : neighbours(rank)) {
        line.received(now[rank], other, other)
            .record(now[rank], EventKind.SEND_COMPLETE, ranks + other);
      }
      line.leave(now[rank] += CALL_NANOS);
    }
  }

  private int[] neighbours(int rank) {
    int width = (int) Math.sqrt(ranks);
    return IntStream.of(
            rank - width,
            rank % width == 0 ? -1 : rank - 1,
            (rank + 1) % width == 0 ? -1 : rank + 1,
            rank + width)
        .filter(other -> other >= 0 && other < ranks)
        .toArray();
  }

  private void pipeline(int step) {
    long arrival = 0;
    for (int rank = 0; rank < ranks; rank++) {
      if (rank > 0) {
        receive(rank, rank - 1, arrival);
      }
      compute(rank, step);
      arrival = rank + 1 < ranks ? send(rank, rank + 1) : 0;
    }
  }

  /** Results go up a binary tree, and their sum comes down again. */
  private void tree(int step) {
    long[] arrivals = new long[ranks];
    for (int rank = ranks - 1; rank >= 0; rank--) {
      compute(rank, step);
      for (int child = 2 * rank + 1; child < Math.min(ranks, 2 * rank + 3); child++) {
        receive(rank, child, arrivals[child]);
      }
      arrivals[rank] = rank > 0 ? send(rank, (rank - 1) / 2) : 0;
    }
    for (int rank = 0; rank < ranks; rank++) {
      if (rank > 0) {
        receive(rank, (rank - 1) / 2, arrivals[rank]);
      }
      for (int child = 2 * rank + 1; child < Math.min(ranks, 2 * rank + 3); child++) {
        arrivals[child] = send(rank, child);
      }
    }
  }

  /** The master takes the results by rank, or in odd runs as they come. */
  private void round(int step) {
    long[] results = new long[ranks];
    for (int worker = 1; worker < ranks; worker++) {
      results[worker] = task(worker, step);
    }
    IntStream.range(1, ranks)
        .boxed()
        .sorted(Comparator.comparingLong(worker -> steps % 2 == 0 ? worker : results[worker]))
        .forEach(worker -> receive(0, worker, results[worker]));
  }

  private long task(int worker, int step) {
    run.rank(0).call("dispatch", now[0], now[0] += 2 * CALL_NANOS);
    receive(worker, 0, send(0, worker));
    compute(worker, step);
    return send(worker, 0);
  }

  private void pool() {
    long[] results = new long[ranks];
    int workers = ranks - 1;
    for (int task = 0; task < (steps + 1) * workers; task++) {
      int free = task + 1;
      if (task >= workers) {
        free =
            IntStream.range(1, ranks)
                .boxed()
                .min(Comparator.comparingLong(at -> results[at]))
                .orElseThrow();
        receive(0, free, results[free]);
      }
      results[free] = task < steps * workers ? task(free, task / workers) : Long.MAX_VALUE;
    }
  }
}
