package io.rankline.tmf.ui.findings;

import io.rankline.analysis.PlacedCall;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.analysis.settings.RankFilter;
import io.rankline.tmf.ui.common.Asker;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.timeline.TimelineView;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.ui.IWorkbenchPage;

/** Brings what a sentence or a row is about into the timeline. */
record Evidence(ViewState state, Asker asker, IWorkbenchPage page) {
  /** The part of its length that is added on both sides of a range. */
  private static final double MARGIN = 0.3;

  /**
   * Zooms to a range, scrolls to its first location, and picks the longest call of a region there.
   */
  void show(Selection evidence, int region) {
    long length = evidence.toNanos() - evidence.fromNanos();
    long margin = (long) (MARGIN * (double) length);
    state.clearSelection();
    state.pick(Optional.empty());
    state.jumps().to(evidence.fromNanos() - margin, evidence.toNanos() + margin);
    List<Integer> locations = evidence.locations();
    boolean few = !locations.isEmpty() && locations.size() < state.definitions().locations().size();
    if (few) {
      showRow(locations.get(0));
    }
    if (region != Trace.NO_REGION && !locations.isEmpty()) {
      state.setRegion(OptionalInt.of(region));
      Trace asked = state.trace();
      asker.ask(
          asked,
          trace -> trace.durations(region, evidence.on(locations.subList(0, 1)), 1).longest(),
          longest -> {
            if (asked.equals(state.trace())) {
              state.pick(longest.map(Item.OfCall::new));
            }
          });
    }
    bringUpTimeline();
  }

  /** Picks a call, and zooms to it unless it is easy to see. */
  void show(PlacedCall call) {
    showRow(call.location());
    state.reveal(new Item.OfCall(call));
  }

  /** Scrolls to the first location of a rank. */
  void showRank(int rank) {
    RankFilter.typed(Integer.toString(rank))
        .apply(state.trace().everything(), state.definitions().locations())
        .locations()
        .stream()
        .findFirst()
        .ifPresent(this::showRow);
  }

  /** Hides all other ranks. */
  void showAlone(List<Integer> ranks) {
    state.setFilter(RankFilter.typed(RankFilter.listOf(ranks)));
    bringUpTimeline();
  }

  /** Makes a region the current one, for the search and the durations. */
  void choose(int region) {
    state.setRegion(region == Trace.NO_REGION ? OptionalInt.empty() : OptionalInt.of(region));
  }

  private void showRow(int location) {
    if (!state.everything().locations().contains(location)) {
      state.setFilter(RankFilter.ALL);
    }
    state.revealRow(location);
    bringUpTimeline();
  }

  private void bringUpTimeline() {
    Optional.ofNullable(page.findView(TimelineView.ID)).ifPresent(page::bringToTop);
  }
}
