package io.rankline.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Counts damage by kind, and keeps the first place of each. Not for several threads at once. */
public final class Problems {
  private static final ProblemKind[] KINDS = ProblemKind.values();

  private final long[] counts = new long[KINDS.length];
  private final String[] firstPlaces = new String[KINDS.length];

  /** Counts one case. The place is worked out only for the first of its kind. */
  public void add(ProblemKind kind, Supplier<String> place) {
    add(kind, 1, place);
  }

  /** Counts any number of cases. */
  public void add(ProblemKind kind, long count, Supplier<String> place) {
    if (count > 0 && counts[kind.ordinal()] == 0) {
      firstPlaces[kind.ordinal()] = place.get();
    }
    counts[kind.ordinal()] += count;
  }

  /** Adds problems that come later in the trace. */
  public void addAll(Problems later) {
    for (Problem problem : later.list()) {
      add(problem.kind(), problem.count(), problem::firstPlace);
    }
  }

  /** The kinds that occurred, the gravest first. */
  public List<Problem> list() {
    List<Problem> problems = new ArrayList<>();
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] > 0) {
        problems.add(new Problem(KINDS[i], counts[i], firstPlaces[i]));
      }
    }
    return problems;
  }
}
