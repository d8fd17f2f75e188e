package io.rankline.analysis;

import java.util.Set;

/**
 * What {@link Trace#hiding} leaves out.
 *
 * @param regions indices; the time of each goes to its nearest caller that is not hidden
 * @param eventTypes indices; their events are left out of marks and of a selection's events
 * @param tags messages with one of these tags are left out of all that tells of messages
 */
public record Hidden(Set<Integer> regions, Set<Integer> eventTypes, Set<Long> tags) {
  /** Hides nothing. */
  public static final Hidden NOTHING = new Hidden(Set.of(), Set.of(), Set.of());

  /** Keeps copies of the sets. */
  public Hidden {
    regions = Set.copyOf(regions);
    eventTypes = Set.copyOf(eventTypes);
    tags = Set.copyOf(tags);
  }

  /** Hides these regions alone. */
  public static Hidden regions(Set<Integer> regions) {
    return new Hidden(regions, Set.of(), Set.of());
  }
}
