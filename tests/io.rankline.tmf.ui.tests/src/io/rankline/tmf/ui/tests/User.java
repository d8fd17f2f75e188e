package io.rankline.tmf.ui.tests;

import static io.rankline.tmf.ui.tests.Workbench.await;
import static io.rankline.tmf.ui.tests.Workbench.widgets;
import static org.junit.Assert.assertTrue;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.core.commands.common.CommandException;
import org.eclipse.jface.action.ActionContributionItem;
import org.eclipse.jface.action.IContributionManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.tracecompass.tmf.ui.dialog.TmfFileDialogFactory;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.handlers.IHandlerService;

/** Does to menus, buttons and dialogs what a user does. */
final class User {
  private User() {}

  /** Runs an entry of the main menu, by the last part of its command's id. */
  static void command(String name) {
    try {
      PlatformUI.getWorkbench()
          .getService(IHandlerService.class)
          .executeCommand("io.rankline.commands." + name, null);
    } catch (CommandException fault) {
      throw new AssertionError(fault);
    }
  }

  /** Has the next file dialog answered with this file. */
  static void willChoose(Path file) {
    TmfFileDialogFactory.setOverrideFiles(file.toString());
  }

  /** Starts something that opens a dialog, works in that, and closes it if it is still open. */
  static void inDialog(String title, Runnable start, Consumer<Shell> work) {
    Display display = Display.getCurrent();
    CompletableFuture<Shell> done = new CompletableFuture<>();
    // The dialog runs an event loop of its own, which only a timer can get into.
    display.timerExec(
        0,
        new Runnable() {
          @Override
          public void run() {
            Arrays.stream(display.getShells())
                .filter(shell -> shell.getText().equals(title) && shell.isVisible())
                .findAny()
                .ifPresentOrElse(this::workIn, () -> display.timerExec(20, this));
          }

          private void workIn(Shell shell) {
            try {
              work.accept(shell);
              done.complete(shell);
            } catch (AssertionError | RuntimeException fault) {
              done.completeExceptionally(fault);
            }
            if (!shell.isDisposed()) {
              shell.close();
            }
          }
        });
    start.run();
    await("the dialog " + title, done::isDone);
    done.join();
  }

  static Button button(Control root, String text) {
    return widgets(root, Button.class).stream()
        .filter(button -> button.getText().replace("&", "").equals(text))
        .findAny()
        .orElseThrow();
  }

  static void press(Control root, String text) {
    assertTrue(text + " is enabled", button(root, text).isEnabled());
    button(root, text).notifyListeners(SWT.Selection, new Event());
  }

  static void choose(Combo combo, String item) {
    assertTrue(item, combo.indexOf(item) >= 0);
    combo.select(combo.indexOf(item));
    combo.notifyListeners(SWT.Selection, new Event());
  }

  /** Runs the entry of a menu or toolbar that has this text. */
  static void choose(IContributionManager menu, String text) {
    Arrays.stream(menu.getItems())
        .flatMap(item ->
            item instanceof ActionContributionItem entry
                ? Stream.of(entry.getAction())
                : Stream.empty())
        .filter(action -> text.equals(action.getText()) && action.isEnabled())
        .findAny()
        .orElseThrow()
        .run();
  }

  /** All that the labels under a control say. */
  static String reads(Control root) {
    return Stream.concat(
            widgets(root, Label.class).stream().map(Label::getText),
            widgets(root, Link.class).stream().map(Link::getText))
        .collect(Collectors.joining("\n"));
  }
}
