package io.rankline.tmf.ui.common;

import io.rankline.analysis.Clock;
import io.rankline.analysis.ClockRepair;
import io.rankline.analysis.Clocks;
import io.rankline.analysis.Hidden;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.analysis.settings.LegendEditor;
import io.rankline.analysis.settings.LegendEdits;
import io.rankline.analysis.settings.LegendKey;
import io.rankline.analysis.settings.RankFilter;
import io.rankline.analysis.settings.Session.Range;
import io.rankline.model.Definitions;
import io.rankline.tmf.core.RanklineTrace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;

/**
 * How one open trace is looked at, in all views alike. Get it from {@link ViewStates}.
 *
 * <p>It is for the UI thread. All that it returns is immutable, and may go to a query. Times are
 * those of {@link #trace}, without Trace Compass's time offset.
 */
public final class ViewState {
  /** A revealed item takes one part in so many of the width. */
  private static final int REVEALED_PART = 3;

  private final RanklineTrace source;
  private final Ranges ranges;
  private final LegendEditor legend;
  private final List<Consumer<Change>> listeners = new CopyOnWriteArrayList<>();
  private final Map<Theme, Styles> styles = new HashMap<>();
  private RankFilter filter = RankFilter.ALL;
  private List<Integer> order = List.of();
  private final ClockEdits clockEdits;
  private Hidden hidden;
  private Trace trace;
  private Selection everything;
  private int depth = Trace.INNERMOST;
  private OptionalInt region = OptionalInt.empty();
  private Optional<Item> item = Optional.empty();
  private int revealed;
  private final Examination examination = new Examination(this);
  private final Jumps jumps = new Jumps(this);
  private Optional<ClockRepair> repair = Optional.empty();
  private boolean rawTime;

  ViewState(ITmfTrace host, RanklineTrace source, ClockEdits clockEdits) {
    this.clockEdits = clockEdits;
    this.source = source;
    ranges = new Ranges(host, source.timeBase());
    legend = new LegendEditor(source.queries().info().file());
    hidden = legend.edits().hidden(definitions());
    trace = source.queries(clocks()).hiding(hidden);
    everything = chooseRows();
    if (!clocks().equals(Clocks.RECORDED)) {
      zoom(everything.fromNanos(), everything.toNanos());
    }
  }

  /** The listener hears of each change at once. */
  public void addListener(Consumer<Change> listener) {
    listeners.add(listener);
  }

  /** Ends that. */
  public void removeListener(Consumer<Change> listener) {
    listeners.remove(listener);
  }

  /** The trace as Trace Compass knows it. */
  public RanklineTrace source() {
    return source;
  }

  /** The locations, regions and counters. */
  public Definitions definitions() {
    return source.queries().definitions();
  }

  /**
   * The queries, by the repaired and edited clocks and without what the legend hides. It stays the
   * same object until one of those changes. The {@link #depth} is not applied.
   */
  public Trace trace() {
    return trace;
  }

  /** The names and colours. It stays the same object until the legend changes. */
  public Styles styles(Theme theme) {
    return styles.computeIfAbsent(theme, _ -> new Styles(definitions(), legend.edits(), theme));
  }

  /** The whole run on the shown locations, in the order of rows. Some may hold counters only. */
  public Selection everything() {
    return everything;
  }

  /** The visible range on the shown locations. */
  public Selection visible() {
    return on(ranges.visible());
  }

  /** The selected range on the shown locations, if it has a length. */
  public Optional<Selection> selected() {
    return ranges.selected().filter(range -> range.toNanos() > range.fromNanos()).map(this::on);
  }

  /** What tables sum over: the selected range, or else the visible one. */
  public Selection focus() {
    return selected().orElseGet(this::visible);
  }

  /** The instant that the user has clicked, or the start of the selected range. */
  public OptionalLong cursor() {
    return ranges.selected().stream().mapToLong(Range::fromNanos).findAny();
  }

  /** Shows a range. One that passes an end of the run is moved back inside. */
  public void zoom(long fromNanos, long toNanos) {
    long length =
        Math.min(Math.max(1, toNanos - fromNanos), everything.toNanos() - everything.fromNanos());
    long from =
        Math.max(everything.fromNanos(), Math.min(fromNanos, everything.toNanos() - length));
    Range range = new Range(from, from + length);
    if (!range.equals(ranges.visible())) {
      ranges.zoom(range);
      fire(Change.VISIBLE_RANGE);
    }
  }

  /** Zooms that can be undone. */
  public Jumps jumps() {
    return jumps;
  }

  /** Selects the range between two times in either order. Equal times set the cursor alone. */
  public void select(long oneNanos, long otherNanos) {
    Range range =
        new Range(inside(Math.min(oneNanos, otherNanos)), inside(Math.max(oneNanos, otherNanos)));
    ranges.select(Optional.of(range));
    fire(Change.SELECTED_RANGE);
  }

  /** Takes away the selected range and the cursor. */
  public void clearSelection() {
    if (ranges.selected().isPresent()) {
      ranges.select(Optional.empty());
      fire(Change.SELECTED_RANGE);
    }
  }

  /** The picked call, message or mark. */
  public Optional<Item> item() {
    return item;
  }

  /** Picks an item, or none. A call's region becomes the current one. The zoom stays. */
  public void pick(Optional<Item> picked) {
    item = picked;
    if (picked.orElse(null) instanceof Item.OfCall call) {
      setRegion(OptionalInt.of(call.placed().call().region()));
    }
    fire(Change.ITEM);
  }

  /** Picks an item, zooms to it unless it is easy to see already, and has its row scrolled to. */
  public void reveal(Item wanted) {
    pick(Optional.of(wanted));
    Range visible = ranges.visible();
    long shown = visible.toNanos() - visible.fromNanos();
    long length = wanted.toNanos() - wanted.fromNanos();
    boolean goodSize = length == 0 || (length >= shown / 50 && length <= shown);
    if (!goodSize
        || wanted.fromNanos() < visible.fromNanos()
        || wanted.toNanos() > visible.toNanos()) {
      long margin = ((goodSize ? shown : length * REVEALED_PART) - length) / 2;
      jumps.to(wanted.fromNanos() - margin, wanted.toNanos() + margin);
    }
    revealRow(wanted.location());
  }

  /** Has a location's row scrolled to. */
  public void revealRow(int location) {
    revealed = location;
    fire(Change.REVEAL);
  }

  /** The location of the last {@link Change#REVEAL}. */
  public int revealedRow() {
    return revealed;
  }

  /** The region that the histogram, the search and the sorting of rows are about. */
  public OptionalInt region() {
    return region;
  }

  /** Makes a region the current one, or none. */
  public void setRegion(OptionalInt index) {
    if (!index.equals(region)) {
      region = index;
      fire(Change.REGION);
    }
  }

  /** The call depth to show, for {@link Trace#cutAtDepth}. */
  public int depth() {
    return depth;
  }

  /** Shows one call depth from 1, or {@link Trace#INNERMOST}. */
  public void setDepth(int level) {
    if (level != depth) {
      depth = level;
      fire(Change.DEPTH);
    }
  }

  /** Which locations are shown. */
  public RankFilter filter() {
    return filter;
  }

  /** Shows other locations. */
  public void setFilter(RankFilter changed) {
    filter = changed;
    everything = chooseRows();
    fire(Change.ROWS);
  }

  /** The locations that {@link #setOrder} has put first; empty in the trace's own order. */
  public List<Integer> order() {
    return order;
  }

  /** Puts these locations first, in this order. An empty list brings back the trace's order. */
  public void setOrder(List<Integer> locations) {
    order = List.copyOf(locations);
    everything = chooseRows();
    fire(Change.ROWS);
  }

  /** The legend's edits and their history. Change it through {@link #editLegend} only. */
  public LegendEditor legend() {
    return legend;
  }

  /** Such as {@code legend -> legend.change(edits -> edits.hide(keys, true))}. */
  public void editLegend(Consumer<LegendEditor> edit) {
    edit.accept(legend);
    styles.clear();
    Hidden now = legend.edits().hidden(definitions());
    if (!now.equals(hidden)) {
      hidden = now;
      renewTrace();
    }
    everything = chooseRows();
    fire(Change.LEGEND);
  }

  /** Hides a region, as one step that the legend can undo. */
  public void hideRegion(int index) {
    List<LegendKey> keys = List.of(LegendKey.of(definitions().regions().get(index)));
    editLegend(editor -> editor.change(edits -> edits.hide(keys, true)));
  }

  /** The edited clocks. */
  public Clocks clocks() {
    return clockEdits.history().present();
  }

  /** Shows the trace by other clocks, as one step that can be undone. */
  public void setClocks(Clocks changed) {
    editClocks(edits -> edits.history().change(changed));
  }

  /** The clocks' history. Change it through {@link #editClocks} only. */
  public ClockEdits clockEdits() {
    return clockEdits;
  }

  /** Such as {@code edits -> edits.history().undo()}. Nothing is indexed again. */
  public void editClocks(Consumer<ClockEdits> edit) {
    Clocks before = clocks();
    edit.accept(clockEdits);
    if (!clocks().equals(before)) {
      followClocks();
    }
    fire(Change.CLOCKS);
  }

  /** Makes every view repeat its queries, as when a remote trace's link is lost or is back. */
  public void askAgain() {
    renewTrace();
    fire(Change.CLOCKS);
  }

  /** The repair of the clocks and the diagnosis, which run in the background. */
  public Examination examination() {
    return examination;
  }

  /** The repair of the recorded clocks, if they disagree and it has been found. */
  public Optional<ClockRepair> repair() {
    return repair;
  }

  /** Whether the user wants no {@link #repair}. The edited clocks apply on top of either time. */
  public boolean wantsRawTime() {
    return rawTime;
  }

  /** Switches between raw and repaired time. */
  public void setRawTime(boolean raw) {
    if (raw != rawTime) {
      rawTime = raw;
      if (repair.isPresent()) {
        followClocks();
        fire(Change.CLOCKS);
      }
    }
  }

  /** What a caption adds about the time, such as ", repaired time"; nothing for a sound trace. */
  public String timeNote() {
    return repair.isEmpty() ? "" : rawTime ? ", raw time" : ", repaired time";
  }

  void setRepair(ClockRepair found) {
    repair = Optional.of(found);
    if (!rawTime) {
      followClocks();
      fire(Change.CLOCKS);
    }
  }

  private void followClocks() {
    boolean sawAll = visible().equals(everything);
    renewTrace();
    everything = chooseRows();
    Selection wanted = sawAll ? everything : visible();
    zoom(wanted.fromNanos(), wanted.toNanos());
    examination.clocksChanged();
  }

  private Clocks shownClocks() {
    if (rawTime || repair.isEmpty()) {
      return clocks();
    }
    Clocks repaired = repair.get().clocks();
    if (clocks().changed().isEmpty()) {
      return repaired;
    }
    Map<Integer, Clock> both = new HashMap<>(repaired.changed());
    clocks().changed().forEach((location, edit) -> both.merge(location, edit, Clock::then));
    return new Clocks(both);
  }

  /** Takes over the ranges that a stock view or another trace of the experiment has set. */
  void followTraceCompass() {
    if (ranges.followWindow()) {
      fire(Change.VISIBLE_RANGE);
    }
    if (ranges.followSelection()) {
      fire(Change.SELECTED_RANGE);
    }
  }

  /** The item's times and level would no longer hold. */
  private void renewTrace() {
    trace = source.queries(shownClocks()).hiding(hidden);
    pick(Optional.empty());
  }

  private Selection chooseRows() {
    Selection all = trace.everything();
    if (!order.isEmpty()) {
      all = all.on(Stream.concat(order.stream(), all.locations().stream()).distinct().toList());
    }
    LegendEdits edits = legend.edits();
    return edits.apply(filter.apply(all, definitions().locations()), definitions().locations());
  }

  private long inside(long nanos) {
    return Math.max(everything.fromNanos(), Math.min(nanos, everything.toNanos()));
  }

  private Selection on(Range range) {
    return everything.between(range.fromNanos(), range.toNanos());
  }

  void fire(Change change) {
    listeners.forEach(listener -> listener.accept(change));
  }
}
