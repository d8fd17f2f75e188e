package io.rankline.tmf.ui.profile;

import io.rankline.analysis.Selection;
import io.rankline.analysis.Subject;
import io.rankline.tmf.ui.charts.Caption;
import io.rankline.tmf.ui.common.Actions;
import io.rankline.tmf.ui.common.Asker;
import io.rankline.tmf.ui.common.Dialogs;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.common.RowOrder;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.ViewStates;
import io.rankline.tmf.ui.common.Widgets;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Control;

/** What the user can do from a region, the same in the profile, the call tree and the histogram. */
final class RegionActions {
  private final Asker asker;

  RegionActions(Control owner) {
    asker = new Asker(owner);
  }

  /** Gives a control a menu that is filled each time it opens. */
  static void addMenu(Control control, BiConsumer<ViewState, IMenuManager> fill) {
    MenuManager menu = new MenuManager();
    menu.setRemoveAllWhenShown(true);
    menu.addMenuListener(_ -> ViewStates.active().ifPresent(state -> fill.accept(state, menu)));
    // GTK would show a pending tooltip on top of the menu.
    control.addListener(SWT.MenuDetect, _ -> control.setToolTipText(null));
    control.setMenu(menu.createContextMenu(control));
  }

  boolean isBusy() {
    return asker.isBusy();
  }

  void fill(IMenuManager menu, ViewState state, int region, Metric metric) {
    Consumer<String> showing =
        view -> {
          state.setRegion(OptionalInt.of(region));
          if (Widgets.showView(view).orElse(null) instanceof ProfileView profile) {
            profile.showRanks(Subject.region(region));
          }
        };
    menu.add(Actions.of("Go to Longest Call", () -> goToLongest(state, region, state.focus())));
    menu.add(Actions.of("Show Time by Rank", () -> showing.accept(ProfileView.ID)));
    menu.add(Actions.of("Show Durations", () -> showing.accept(HistogramView.ID)));
    fillOrder(menu, state, Subject.region(region), metric);
    menu.add(new Separator());
    menu.add(Actions.of("Hide Region", () -> state.hideRegion(region)));
  }

  void fillOrder(IMenuManager menu, ViewState state, Subject subject, Metric metric) {
    menu.add(new Separator());
    menu.add(
        Actions.of(
            "Sort Timeline by This Time", () -> RowOrder.sort(asker, state, subject, metric::of)));
    IAction restore = Actions.of("Restore Timeline's Order", () -> state.setOrder(List.of()));
    restore.setEnabled(!state.order().isEmpty());
    menu.add(restore);
  }

  void goToLongest(ViewState state, int region, Selection among) {
    asker.ask(
        state.trace(),
        trace -> trace.durations(region, among, 1).longest(),
        longest ->
            longest.ifPresentOrElse(
                call -> state.reveal(new Item.OfCall(call)),
                () ->
                    MessageDialog.openInformation(
                        Dialogs.shell(),
                        "No call to go to",
                        "No call of this region begins there " + Caption.where(state) + ".")));
  }
}
