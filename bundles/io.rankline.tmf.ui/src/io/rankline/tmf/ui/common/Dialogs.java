package io.rankline.tmf.ui.common;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.tracecompass.tmf.ui.dialog.TmfFileDialogFactory;
import org.eclipse.ui.PlatformUI;

/** Asks for files, and reports faults. */
public final class Dialogs {
  private static final String LAST_FOLDER = "lastFolder";

  private Dialogs() {}

  /** Asks for a file to read, among those that match a pattern such as "*.csv". */
  public static Optional<Path> open(String title, String pattern) {
    FileDialog dialog = TmfFileDialogFactory.create(shell(), SWT.OPEN);
    dialog.setFilterExtensions(new String[] {pattern});
    return ask(dialog, title);
  }

  /**
   * Asks for a file to write, and gives it the ending if the user has left that out. The user has
   * agreed to replace one that exists.
   */
  public static Optional<Path> save(String title, String proposedStem, String ending) {
    FileDialog dialog = TmfFileDialogFactory.create(shell(), SWT.SAVE);
    dialog.setFileName(proposedStem + ending);
    dialog.setOverwrite(true);
    return ask(dialog, title)
        .flatMap(file ->
            file.toString().endsWith(ending)
                ? Optional.of(file)
                : Optional.of(Path.of(file + ending)).filter(Dialogs::mayReplace));
  }

  private static boolean mayReplace(Path file) {
    String question = Texts.inLabel(file + " exists. Do you want to replace it?");
    return !Files.exists(file) || MessageDialog.openQuestion(shell(), "Replace", question);
  }

  /** Shows what went wrong, from any thread. */
  public static void error(String title, Exception fault) {
    String cause = Texts.inLabel(String.valueOf(fault.getMessage()));
    PlatformUI.getWorkbench()
        .getDisplay()
        .asyncExec(() -> MessageDialog.openError(shell(), title, cause));
  }

  /** The parent for a dialog. */
  public static Shell shell() {
    return PlatformUI.getWorkbench().getModalDialogShellProvider().getShell();
  }

  private static Optional<Path> ask(FileDialog dialog, String title) {
    IEclipsePreferences memory = InstanceScope.INSTANCE.getNode("io.rankline.tmf.ui");
    dialog.setText(title);
    dialog.setFilterPath(memory.get(LAST_FOLDER, System.getProperty("user.dir")));
    Optional<Path> file = Optional.ofNullable(dialog.open()).map(Path::of);
    file.map(Path::getParent).ifPresent(folder -> memory.put(LAST_FOLDER, folder.toString()));
    return file;
  }
}
