package io.rankline.tmf.ui.common;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StackLayout;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.tracecompass.tmf.ui.views.TmfView;
import org.eclipse.ui.IPartListener2;
import org.eclipse.ui.IWorkbenchPartReference;

/**
 * A view of the active trace's {@link ViewState}. It rests while it is hidden, says why when it has
 * nothing to show, and can be exported. Most views extend {@link QueryView}.
 */
@SuppressWarnings("NullAway.Init") // The workbench has the widgets made before it uses the view.
public abstract class ActiveTraceView extends TmfView {
  private final Consumer<Change> stateListener = this::heard;
  private final Listener paintFilter = event -> painted(event.widget);
  private final IPartListener2 partListener =
      new IPartListener2() {
        @Override
        public void partVisible(IWorkbenchPartReference part) {
          updateIfThis(part);
        }

        @Override
        public void partHidden(IWorkbenchPartReference part) {
          updateIfThis(part);
        }
      };
  private final StackLayout stack = new StackLayout();
  private Composite root;
  private Composite header;
  private Composite content;
  private Composite start;
  private Label sentence;
  private boolean updatePending;
  private int paintsAsked;
  private int paintsDone;

  /** The id is that in plugin.xml. */
  protected ActiveTraceView(String id) {
    super(id);
  }

  /** Makes the widgets. The parent has a {@code FillLayout}, which may be replaced. */
  protected abstract void create(Composite parent);

  /** Makes controls above the content, which stay in sight when there is nothing to show. */
  protected void createHeader(Composite parent) {}

  /** Makes what stands above even the header. The parent has a {@code GridLayout}. */
  protected void createBanner(Composite parent) {}

  /** Makes what the view shows, in place of a sentence, while no trace is open. */
  protected void createStartPage(Composite parent) {}

  /** Brings the widgets up to date, while the view is in sight. May throw {@link NothingToShow}. */
  protected abstract void refresh(ViewState state);

  /** Hears of each change at once, also while the view is hidden. An update follows. */
  protected void changed(Change change) {}

  /** Whether a change calls for an update. */
  protected boolean follows(Change change) {
    return true;
  }

  /** Stops all work, since the view is hidden or closed, or has no trace. */
  protected void rest() {}

  /**
   * What to export as CSV. It is asked for while the view shows something. The supplier runs off
   * the UI thread, so it may make a query.
   */
  protected abstract Supplier<Sheet> sheet();

  /** Whether an answer is still to come. */
  protected boolean isWorking() {
    return false;
  }

  @Override
  public final void createPartControl(Composite parent) {
    super.createPartControl(parent);
    root = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(root);
    createBanner(root);
    header = new Composite(root, SWT.NONE);
    header.setLayout(new FillLayout());
    Composite pages = new Composite(root, SWT.NONE);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(pages);
    pages.setLayout(stack);
    Composite empty = new Composite(pages, SWT.NONE);
    GridLayoutFactory.fillDefaults().margins(12, 6).applyTo(empty);
    sentence = new Label(empty, SWT.WRAP | SWT.CENTER);
    GridDataFactory.fillDefaults().align(SWT.FILL, SWT.CENTER).grab(true, true).applyTo(sentence);
    start = new Composite(pages, SWT.NONE);
    createStartPage(start);
    content = new Composite(pages, SWT.NONE);
    content.setLayout(new FillLayout());
    createHeader(header);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(header);
    showHeader();
    create(content);
    explain(Texts.NO_TRACE);
    Exports.addTo(this);
    content.addListener(SWT.Resize, _ -> update());
    getSite().getPage().addPartListener(partListener);
    ViewStates.addListener(stateListener);
    update();
  }

  /** The active trace's state, for the handlers of mouse and keys. */
  protected final Optional<ViewState> state() {
    return ViewStates.active();
  }

  /** The colours of all that is not data. */
  protected final Theme theme() {
    return Theme.of(root);
  }

  /** Has the view refreshed soon. A change of the state or of the view's size does so by itself. */
  protected final void update() {
    if (!updatePending && !root.isDisposed()) {
      updatePending = true;
      root.getDisplay().asyncExec(this::updateNow);
    }
  }

  /** Shows a sentence in place of the content. */
  protected final void explain(String why) {
    sentence.setText(Texts.inLabel(why));
    sentence.requestLayout();
    boolean starts = state().isEmpty() && start.getChildren().length > 0;
    bringUp(starts ? start : sentence.getParent());
  }

  /** Shows the content, and has it painted anew. */
  protected final void showContent() {
    bringUp(content);
  }

  /** Why the view shows nothing; empty if it shows something. */
  public final Optional<String> explanation() {
    return stack.topControl == content ? Optional.empty() : Optional.of(sentence.getText());
  }

  /** Whether the screen shows the present state, with no query or paint to come. */
  public final boolean isSettled() {
    return !updatePending && !isWorking() && (paintsDone == paintsAsked || !isInSight());
  }

  /** What a picture of the view shows. */
  public final Control content() {
    return content;
  }

  @Override
  public void setFocus() {
    root.setFocus();
  }

  @Override
  public void dispose() {
    if (root != null) {
      ViewStates.removeListener(stateListener);
      getSite().getPage().removePartListener(partListener);
      getSite()
          .getWorkbenchWindow()
          .getWorkbench()
          .getDisplay()
          .removeFilter(SWT.Paint, paintFilter);
      rest();
    }
    super.dispose();
  }

  private void heard(Change change) {
    if (!root.isDisposed()) {
      if (change == Change.ACTIVE_TRACE) {
        showHeader();
      }
      changed(change);
      if (follows(change)) {
        update();
      }
    }
  }

  private void showHeader() {
    Widgets.setShown(header, header.getChildren().length > 0 && state().isPresent());
  }

  private void updateIfThis(IWorkbenchPartReference part) {
    if (part.getPart(false) == this) {
      update();
    }
  }

  private boolean isInSight() {
    return !root.isDisposed() && root.isVisible() && !content.getParent().getClientArea().isEmpty();
  }

  private void updateNow() {
    updatePending = false;
    if (!isInSight()) {
      rest();
      return;
    }
    try {
      ViewState state = state().orElseThrow(() -> new NothingToShow(Texts.NO_TRACE));
      if (state.everything().locations().isEmpty() && needsRows()) {
        throw new NothingToShow("The rank filter and the legend hide every location.");
      }
      refresh(state);
    } catch (NothingToShow why) {
      rest();
      explain(String.valueOf(why.getMessage()));
    }
  }

  /** Whether the view is pointless while no location is shown. */
  protected boolean needsRows() {
    return true;
  }

  private void bringUp(Control page) {
    if (stack.topControl != page) {
      stack.topControl = page;
      page.getParent().layout();
    }
    // A filter makes every control send paint events, so it stays only until the next one.
    root.getDisplay().removeFilter(SWT.Paint, paintFilter);
    root.getDisplay().addFilter(SWT.Paint, paintFilter);
    paintsAsked++;
    page.redraw(0, 0, page.getSize().x, page.getSize().y, true);
  }

  private void painted(Object widget) {
    Control control = widget instanceof Control painted ? painted : null;
    while (control != null && control != stack.topControl) {
      control = control.getParent();
    }
    if (control != null) {
      int asked = paintsAsked;
      root.getDisplay().removeFilter(SWT.Paint, paintFilter);
      // The rest of the frame is painted before the event loop goes on.
      root.getDisplay().asyncExec(() -> paintsDone = asked);
    }
  }
}
