package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;

/**
 * Finds the slow ones among workers that fetch tasks from one master. Such a worker keeps nobody
 * waiting: it does fewer tasks, and the others do the rest. Its cost is its own lost time.
 */
final class TaskPool {
  private static final int LEAST_WORKERS = 3;
  private static final int LEAST_TASKS = 12;

  /** A slow worker takes so many times as long for a task, and does that many times fewer. */
  private static final double SLOWER = 1.1;

  /** Tasks differ, so its mean must also lie so many standard errors above the typical one. */
  private static final double SIGNIFICANT = 4.5;

  /** The range is cut into so many parts to tell when the excess begins. */
  private static final int PARTS = 48;

  /** The tasks of a worker: their number, and the mean and the variance of their work. */
  private record Worker(int location, int master, int tasks, double mean, double variance) {}

  private final Run run;
  private final CallTable table;
  private final Profiles profiles;
  private final Selection selection;
  private final RegionTimes times;

  TaskPool(Run run, CallTable table, Profiles profiles, Selection selection, RegionTimes times) {
    this.run = run;
    this.table = table;
    this.profiles = profiles;
    this.selection = selection;
    this.times = times;
  }

  /** The slow workers among some locations, each in the region that loses the most. */
  List<Suspect> slowWorkers(List<Integer> locations) {
    Map<Integer, List<Worker>> pools =
        locations.stream()
            .map(this::measure)
            .flatMap(Optional::stream)
            .collect(Collectors.groupingBy(Worker::master, TreeMap::new, Collectors.toList()));
    List<Suspect> slow = new ArrayList<>();
    for (List<Worker> pool : pools.values()) {
      pool.sort(Comparator.comparingDouble(Worker::mean));
      Worker typical = pool.get((pool.size() - 1) / 2);
      Peers peers = new Peers(profiles, pool.stream().map(Worker::location).toList());
      for (Worker worker : pool) {
        if (pool.size() >= LEAST_WORKERS && isSlow(worker, typical)) {
          suspect(worker, typical, peers).ifPresent(slow::add);
        }
      }
    }
    return slow;
  }

  private static boolean isSlow(Worker worker, Worker typical) {
    double error = Math.sqrt(worker.variance / worker.tasks + typical.variance / typical.tasks);
    return worker.mean > SLOWER * typical.mean
        && worker.tasks * SLOWER < typical.tasks
        && worker.mean - typical.mean > SIGNIFICANT * error;
  }

  /** A task is the work from one receive to the next. Empty unless all come from one sender. */
  private Optional<Worker> measure(int location) {
    run.check().run();
    int master = -1;
    int previous = CallTable.NONE;
    int tasks = 0;
    double sum = 0;
    double lastWork = 0;
    // From the steps between tasks, so that a worker that becomes slow does not seem erratic.
    double squares = 0;
    int end = table.rowFrom(location, selection.toNanos());
    for (int row = table.rowFrom(location, selection.fromNanos()); row < end; row++) {
      if (isFetch(row)) {
        if (master >= 0 && table.owner(table.peer(row)) != master) {
          return Optional.empty();
        }
        master = table.owner(table.peer(row));
        if (previous != CallTable.NONE) {
          double work =
              (double)
                  (table.enter(row)
                      - table.leave(previous)
                      - table.waited(row - 1)
                      + table.waited(previous));
          tasks++;
          sum += work;
          squares += tasks == 1 ? 0 : (work - lastWork) * (work - lastWork);
          lastWork = work;
        }
        previous = row;
      }
    }

    return tasks < LEAST_TASKS
        ? Optional.empty()
        : Optional.of(new Worker(location, master, tasks, sum / tasks, squares / (2 * tasks)));
  }

  private boolean isFetch(int row) {
    return table.kind(row) == CallTable.RECEIVE && table.peer(row) >= 0;
  }

  private Optional<Suspect> suspect(Worker worker, Worker typical, Peers peers) {
    IntToDoubleFunction usual = region -> profiles.time(typical.location, region) / typical.tasks;
    return Arrays.stream(profiles.regionsOf(worker.location))
        .filter(region -> profiles.isWork(worker.location, region))
        .boxed()
        .max(
            Comparator.comparingDouble(region ->
                profiles.time(worker.location, region)
                    - worker.tasks * usual.applyAsDouble(region)))
        .map(region ->
            overTime(
                new Suspect(table, worker.location, region, peers),
                usual.applyAsDouble(region),
                typical))
        .filter(suspect -> suspect.cost() > 0);
  }

  private Suspect overTime(Suspect suspect, double usualPerTask, Worker typical) {
    int location = suspect.location;
    int start = CallTable.NONE;
    int tasks = 0;
    int part = 1;
    double lost = 0;
    int last = table.rowFrom(location, selection.toNanos()) - 1;
    while (!isFetch(last)) {
      last--;
    }
    for (int row = table.rowFrom(location, selection.fromNanos()); row <= last; row++) {
      if (!isFetch(row)) {
        continue;
      }
      tasks++;
      boolean endsPart = row == last || table.enter(row) >= selection.border(part, PARTS);
      if (start != CallTable.NONE && endsPart) {
        run.check().run();
        long from = table.leave(start);
        long to = table.enter(row);
        double excess = times.only(location, from, to).of(suspect.region) - tasks * usualPerTask;
        lost += excess;
        Blame.Stretch late = new Blame.Stretch(location, from, to);
        Blame.Stretch early = new Blame.Stretch(typical.location, from, to);
        suspect.add(new Blame.Sample(late, early, excess, excess, 0), excess);
        start = CallTable.NONE;
        while (part < PARTS && selection.border(part, PARTS) <= to) {
          part++;
        }
      }
      if (start == CallTable.NONE) {
        start = row;
        tasks = 0;
      }
    }
    suspect.sharesOut(lost);
    return suspect;
  }
}
