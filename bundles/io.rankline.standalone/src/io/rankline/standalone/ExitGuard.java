package io.rankline.standalone;

import io.rankline.tmf.ui.common.Dialogs;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.ViewStates;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchListener;

/** Asks before the workbench ends with edited clocks that no file holds. */
final class ExitGuard implements IWorkbenchListener {
  @Override
  public boolean preShutdown(IWorkbench workbench, boolean forced) {
    List<Path> unsaved = ViewStates.withUnsavedClocks();
    if (forced || unsaved.isEmpty()) {
      return true;
    }
    String files = unsaved.stream().map(Path::toString).collect(Collectors.joining("\n"));
    String question =
        "The clocks of these traces are edited, and saved neither in a session nor as a trace:\n\n";
    int answer =
        MessageDialog.open(
            MessageDialog.QUESTION,
            Dialogs.shell(),
            "Unsaved edits",
            Texts.inLabel(question + files),
            SWT.NONE,
            "Go Back",
            "Exit Without Saving");
    return answer == 1;
  }

  @Override
  public void postShutdown(IWorkbench workbench) {}
}
