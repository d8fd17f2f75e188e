package io.rankline.tmf.ui.remote;

import io.rankline.model.RemotePath;
import io.rankline.model.TraceException;
import io.rankline.tmf.core.Login;
import io.rankline.tmf.core.RanklineTrace;
import io.rankline.tmf.core.RemoteLinks;
import io.rankline.tmf.ui.common.Dialogs;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.ViewStates;
import java.util.Optional;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.PlatformUI;

/** Puts the questions of ssh in a dialog, and tells the views of a lost link. */
public final class WorkbenchLogin implements Login {
  @Override
  public Optional<String> ask(RemotePath address, String question) {
    return PlatformUI.getWorkbench().getDisplay().syncCall(() -> prompt(address, question));
  }

  private static Optional<String> prompt(RemotePath address, String question) {
    String text = String.join("\n", question.lines().map(Texts::inLabel).toList());
    InputDialog dialog =
        new InputDialog(Dialogs.shell(), "Log in to " + address.login(), text, "", null) {
          @Override
          protected int getInputTextStyle() {
            // Only the question about a new host's key has an answer that is no secret.
            return super.getInputTextStyle() | (question.contains("(yes/no") ? 0 : SWT.PASSWORD);
          }
        };
    return dialog.open() == Window.OK ? Optional.of(dialog.getValue()) : Optional.empty();
  }

  @Override
  public void linkChanged(RanklineTrace trace) {
    Display display = PlatformUI.getWorkbench().getDisplay();
    if (!display.isDisposed()) {
      display.asyncExec(() ->
          ViewStates.all().stream()
              .filter(state -> state.source() == trace)
              .forEach(ViewState::askAgain));
    }
  }

  /** Logs in again for a trace, and returns at once. */
  public static void reconnect(ViewState state) {
    RanklineTrace trace = state.source();
    if (trace.remote().isEmpty()) {
      MessageDialog.openInformation(Dialogs.shell(), "Reconnect", "This trace is on this machine.");
      return;
    }
    ICoreRunnable work =
        _ -> {
          try {
            RemoteLinks.reconnect(trace);
          } catch (TraceException fault) {
            Dialogs.error("Cannot reconnect", fault);
          }
        };
    Job.createSystem("Reconnecting", work).schedule();
  }
}
