package io.rankline.tmf.ui.timeline;

import io.rankline.model.Location;
import io.rankline.render.Box;
import io.rankline.render.FittedRows;
import io.rankline.render.Rows;
import io.rankline.render.Surface;
import io.rankline.tmf.ui.common.Screen;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.ViewState;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which of a trace's rows the user has brought into sight, how high, and which are unfolded. */
final class RowWindow {
  private static final int READABLE = 20;
  private static final int TALLEST = 72;

  /** In place of a pitch: whichever lets all rows fit. */
  private static final double FIT = 0;

  private record Source(
      List<Integer> locations, boolean sorted, Styles styles, Set<String> toggled) {}

  private final Set<String> toggled = new HashSet<>();
  private @Nullable Source source;
  private List<Location> locations = List.of();
  private List<Integer> shown = List.of();
  private List<Line> lines = List.of();
  private int labelWidth;
  private double pitch = FIT;
  private int height = 1;

  /** The first in sight, among the lines of the tree or else among the shown locations. */
  private int first;

  /** Catches up with the filter, the legend, the folds and the height of the view. */
  void follow(ViewState state, Styles styles, int newHeight) {
    height = newHeight;
    boolean sorted = !state.order().isEmpty();
    Source now = new Source(state.everything().locations(), sorted, styles, Set.copyOf(toggled));
    if (!now.equals(source)) {
      first = source == null || source.locations().equals(now.locations()) ? first : 0;
      source = now;
      locations = state.definitions().locations();
      shown = Rows.drawn(state.trace(), now.locations());
      lines = RowTree.lines(shown, sorted, styles, state.trace().info(), toggled);
      labelWidth = 0;
    }
    scrollTo(first);
  }

  /** The locations that have a row, in sight or not. */
  List<Integer> shown() {
    return shown;
  }

  RowLayout layout() {
    if (!isTree()) {
      return new RowLayout.Fitted(shown.subList(first, first + page()), height);
    }
    int rowHeight = isFitted() ? fittingPitch() : (int) pitch;
    int end = first;
    for (int used = 0; end < lines.size(); end++) {
      used += lines.get(end).height(rowHeight);
      if (used > height && end > first) {
        break;
      }
    }
    return new RowLayout.Tree(List.copyOf(lines.subList(first, end)), Math.min(rowHeight, height));
  }

  /** The width that every label fits into, as part of the tree and on its own. */
  int labelWidth(Styles styles) {
    if (labelWidth == 0) {
      double widest = lines.stream().mapToDouble(RowLayout.Tree::width).max().orElse(0);
      for (int location : shown) {
        widest =
            Math.max(widest, Screen.LETTERING.width(styles.locationName(location), Surface.TEXT));
      }
      labelWidth = (int) widest + 2;
    }
    return labelWidth;
  }

  boolean isFitted() {
    return pitch == FIT;
  }

  /** Lets all rows fit, or shows them at a readable height. */
  void setFitted(boolean fitted) {
    pitch = fitted ? FIT : READABLE;
    first = 0;
  }

  int first() {
    return first;
  }

  /** How many places there are to scroll over. */
  int total() {
    return isTree() ? lines.size() : shown.size();
  }

  /** How many of them are in sight at the end. */
  int page() {
    if (isFitted()) {
      return total();
    }
    if (!isTree()) {
      return Math.min(shown.size(), (int) Math.round(height / pitch));
    }
    int count = 0;
    for (int used = 0; count < lines.size(); count++) {
      used += lines.get(lines.size() - 1 - count).height((int) pitch);
      if (used > height) {
        break;
      }
    }
    return Math.min(lines.size(), Math.max(1, count));
  }

  void scrollTo(int index) {
    first = Math.max(0, Math.min(index, total() - page()));
  }

  /** Scrolls by about so many pixels. */
  void scrollBy(double pixels) {
    if (!isFitted()) {
      scrollTo(first + (int) Math.round(pixels / pitch));
    }
  }

  /** Makes the rows so many times as high, and keeps a location at its distance from the top. */
  void zoom(double factor, int location, int y) {
    double fitting =
        Math.max(fittingPitch(), Math.min(Rows.LABELLED - 1.0, (double) height / shown.size()));
    double wanted = Math.min(TALLEST, factor * (isFitted() ? fitting : pitch));
    pitch = wanted <= fitting * 1.01 ? FIT : wanted;
    bring(location, y);
  }

  /** Lets the rows from one location to another fill the height. */
  void zoomTo(int upper, int lower) {
    int count = Math.abs(shown.indexOf(lower) - shown.indexOf(upper)) + 1;
    pitch = Math.min(TALLEST, (double) height / count);
    bring(upper, 0);
  }

  /** Shows the tree around a location, at its distance from the top. */
  void enlarge(int location, int y) {
    if (!isTree()) {
      pitch = READABLE;
      bring(location, y);
    }
  }

  /** Folds or unfolds a line of the tree that is shown. The rows do not get too thin by it. */
  void toggle(String key, ViewState state, Styles styles) {
    if (!toggled.remove(key)) {
      toggled.add(key);
    }
    follow(state, styles, height);
    if (!isTree()) {
      pitch = READABLE;
      first = 0;
    }
    int index =
        IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).key().equals(key))
            .findFirst()
            .orElse(first);
    long members = lines.stream().filter(line -> line.key().equals(key)).count();
    scrollTo(Math.min(index, Math.max(first, index + (int) members - page())));
  }

  boolean isToggled(String key) {
    return toggled.contains(key);
  }

  /** Brings a location into sight, in a row that is high enough to pick out. */
  void reveal(int location, ViewState state, Styles styles) {
    RowTree.groupKeys(locations.get(location)).forEach(toggled::remove);
    follow(state, styles, height);
    RowLayout now = layout();
    if (now instanceof RowLayout.Fitted fitted) {
      if (FittedRows.hidesRows(fitted.locations().size(), new Box(0, 0, 1, height))) {
        enlarge(location, height / 2);
      } else if (!fitted.locations().contains(location)) {
        bring(location, height / 2);
      }
    } else if (now instanceof RowLayout.Tree tree
        && tree.lines().stream().noneMatch(line -> line.shows(location))) {
      bring(location, height / 2);
    }
  }

  private void bring(int location, int y) {
    int index =
        isTree()
            ? IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).shows(location))
                .findFirst()
                .orElse(0)
            : shown.indexOf(location);
    scrollTo(isFitted() ? 0 : index - (int) (y / pitch));
  }

  private boolean isTree() {
    return (isFitted() ? fittingPitch() : pitch) >= Rows.LABELLED;
  }

  /** The greatest pitch at which the whole tree fits with its labels; else 0. */
  private int fittingPitch() {
    if ((long) lines.size() * Rows.LABELLED > height) {
      return 0;
    }
    int fitting = TALLEST;
    while (new RowLayout.Tree(lines, fitting).height() > height) {
      fitting--;
    }
    return fitting;
  }
}
