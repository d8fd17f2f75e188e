package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.analysis.settings.NameSearch;
import io.rankline.tmf.ui.common.Actions;
import io.rankline.tmf.ui.common.Asker;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.Theme;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.ViewStates;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.eclipse.jface.action.ToolBarManager;
import org.eclipse.jface.fieldassist.ContentProposal;
import org.eclipse.jface.fieldassist.ContentProposalAdapter;
import org.eclipse.jface.fieldassist.IContentProposal;
import org.eclipse.jface.fieldassist.TextContentAdapter;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Text;

/** Finds a region by its name, highlights it, and steps through its calls. */
final class Finder {
  private static final int MOST_PROPOSALS = 200;
  private static final int WIDTH = 190;

  /** The list lags behind quick typing, so Enter may choose a name that no longer matches. */
  private static final class Completion extends TextContentAdapter {
    @Override
    public void setControlContents(Control field, String name, int cursor) {
      if (NameSearch.of(getControlContents(field)).test(name)) {
        super.setControlContents(field, name, cursor);
      }
    }
  }

  private final Asker asker;
  private final Consumer<String> say;
  private final Text field;
  private final ContentProposalAdapter proposals;

  /** Takes what to do when other regions are highlighted, and how to tell the user something. */
  Finder(Composite parent, Runnable update, Consumer<String> say) {
    asker = new Asker(parent);
    this.say = say;
    field = new Text(parent, SWT.SEARCH | SWT.ICON_SEARCH | SWT.ICON_CANCEL);
    field.setMessage("Find a region");
    field.setToolTipText("Enter goes to the next call, and Shift+Enter to the one before");
    GridDataFactory.swtDefaults().hint(WIDTH, SWT.DEFAULT).applyTo(field);
    field.addListener(
        SWT.Modify,
        _ -> {
          say.accept("");
          update.run();
        });
    proposals =
        new ContentProposalAdapter(field, new Completion(), (text, _) -> propose(text), null, null);
    proposals.setProposalAcceptanceStyle(ContentProposalAdapter.PROPOSAL_REPLACE);
    proposals.setPopupSize(new Point(2 * WIDTH, WIDTH));
    proposals.addContentProposalListener(_ -> find(true));
    field.addListener(SWT.KeyDown, this::pressed);
    ToolBarManager steps = new ToolBarManager(SWT.FLAT);
    steps.add(Actions.of("Previous Call (P)", "previous", () -> find(false)));
    steps.add(Actions.of("Next Call (N)", "next", () -> find(true)));
    steps.createControl(parent);
  }

  void focus() {
    field.setFocus();
    field.selectAll();
  }

  void clear() {
    if (field.getCharCount() > 0) {
      field.setText("");
    }
  }

  boolean isBusy() {
    return asker.isBusy();
  }

  /** The region that has exactly the typed name, or else all that match it. */
  List<Integer> matches(Styles styles) {
    String typed = field.getText();
    List<Integer> all = search(styles, typed);
    return !all.isEmpty() && styles.regionName(all.get(0)).equals(typed) ? all.subList(0, 1) : all;
  }

  /** Goes to the next or previous call of the current region, on any row or on the picked one. */
  void step(boolean forwards, boolean inRow) {
    Optional<ViewState> active = ViewStates.active().filter(state -> state.region().isPresent());
    if (active.isEmpty()) {
      say.accept("Click a call, or type the name of a region.");
      return;
    }
    ViewState state = active.get();
    int region = state.region().getAsInt();
    Optional<Item> from = state.item().filter(Item.OfCall.class::isInstance);
    Selection rows =
        inRow && from.isPresent()
            ? state.everything().on(List.of(from.get().location()))
            : state.everything();
    long nanos =
        from.map(Item::fromNanos)
            .orElse(forwards ? state.visible().fromNanos() : state.visible().toNanos());
    int location = from.map(Item::location).orElse(-1);
    String name = state.styles(Theme.of(field)).regionName(region);
    asker.ask(
        state.trace(),
        trace ->
            forwards
                ? trace
                    .nextCall(region, rows, nanos, location)
                    .or(() -> trace.nextCall(region, rows, rows.fromNanos(), -1))
                : trace
                    .previousCall(region, rows, nanos, location)
                    .or(() -> trace.previousCall(region, rows, rows.toNanos(), -1)),
        found -> {
          boolean wrapped =
              found
                  .filter(call ->
                      forwards
                          ? call.call().startNanos() < nanos
                          : call.call().startNanos() > nanos)
                  .isPresent();
          say.accept(
              found.isEmpty()
                  ? "The shown rows have no call of " + name + "."
                  : wrapped
                      ? "Went on from the " + (forwards ? "start" : "end") + " of the run."
                      : "");
          found.ifPresent(call -> state.reveal(new Item.OfCall(call)));
        });
  }

  private void pressed(Event event) {
    if (!event.doit || proposals.isProposalPopupOpen()) {
      return;
    }
    if (event.character == SWT.CR) {
      find((event.stateMask & SWT.SHIFT) == 0);
    } else if (event.character == SWT.ESC) {
      clear();
    }
  }

  /** Steps through the calls of the region that matches best. */
  private void find(boolean forwards) {
    ViewStates.active()
        .ifPresent(state -> {
          List<Integer> regions = matches(state.styles(Theme.of(field)));
          if (regions.isEmpty() && !field.getText().isBlank()) {
            say.accept("No region matches “" + field.getText() + "”.");
            return;
          }
          if (!regions.isEmpty() && !regions.contains(state.region().orElse(Trace.NO_REGION))) {
            state.pick(Optional.empty());
            state.setRegion(OptionalInt.of(regions.get(0)));
          }
          step(forwards, false);
        });
  }

  private IContentProposal[] propose(String text) {
    return ViewStates.active().map(state -> state.styles(Theme.of(field))).stream()
        .flatMap(
            styles -> search(styles, text).stream().limit(MOST_PROPOSALS).map(styles::regionName))
        .map(ContentProposal::new)
        .toArray(IContentProposal[]::new);
  }

  /** The shortest names first, which puts an exact match there. */
  private static List<Integer> search(Styles styles, String text) {
    Predicate<String> wanted = NameSearch.of(text);
    return IntStream.range(0, text.isBlank() ? 0 : styles.definitions().regions().size())
        .filter(region -> wanted.test(styles.regionName(region)))
        .boxed()
        .sorted(
            Comparator.<Integer>comparingInt(region -> styles.regionName(region).length())
                .thenComparing(region -> !styles.regionName(region).equals(text)))
        .toList();
  }
}
