package io.rankline.standalone;

import io.rankline.tmf.ui.TraceOpener;
import java.nio.file.Path;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.tracecompass.tmf.core.timestamp.ITmfTimePreferencesConstants;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestampFormat;
import org.eclipse.tracecompass.tmf.ui.dialog.TmfFileDialogFactory;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.handlers.HandlerUtil;
import org.eclipse.ui.handlers.IHandlerService;
import org.jspecify.annotations.Nullable;

/** Prepares the window, and opens each trace that the command line names with --trace=PATH. */
public final class Startup implements IStartup {
  private static final String TRACE_OPTION = "--trace=";
  private static final String OPEN_TRACE_COMMAND = "org.eclipse.linuxtools.tmf.ui.openFile";
  private static final String HAS_STARTED = "hasStarted";
  private static final String LAST_FOLDER = "lastFolder";

  private final IEclipsePreferences memory =
      InstanceScope.INSTANCE.getNode("io.rankline.standalone");

  @Override
  public void earlyStartup() {
    boolean firstStart = !memory.getBoolean(HAS_STARTED, false);
    memory.putBoolean(HAS_STARTED, true);
    if (firstStart) {
      showElapsedTime();
    }
    PlatformUI.getWorkbench().getDisplay().asyncExec(() -> prepareWindows(firstStart));
    for (String argument : Platform.getApplicationArgs()) {
      if (argument.startsWith(TRACE_OPTION)) {
        TraceOpener.open(Path.of(argument.substring(TRACE_OPTION.length())));
      }
    }
  }

  /** Times count from a trace's first record. Trace Compass overwrites a default for this. */
  private static void showElapsedTime() {
    InstanceScope.INSTANCE
        .getNode("org.eclipse.tracecompass.tmf.core")
        .put(ITmfTimePreferencesConstants.DATIME, ITmfTimePreferencesConstants.TIME_ELAPSED_FMT);
    TmfTimestampFormat.updateDefaultFormats();
  }

  private void prepareWindows(boolean maximize) {
    for (IWorkbenchWindow window : PlatformUI.getWorkbench().getWorkbenchWindows()) {
      window.getService(IHandlerService.class).activateHandler(OPEN_TRACE_COMMAND, new OpenTrace());
      if (maximize) {
        window.getShell().setMaximized(true);
      }
    }
  }

  /** Replaces Trace Compass's handler, which says nothing when a file is no trace. */
  private final class OpenTrace extends AbstractHandler {
    @Override
    public @Nullable Object execute(ExecutionEvent event) {
      FileDialog dialog = TmfFileDialogFactory.create(HandlerUtil.getActiveShell(event));
      dialog.setText("Open Trace");
      dialog.setFilterPath(memory.get(LAST_FOLDER, System.getProperty("user.dir")));
      String file = dialog.open();
      if (file != null) {
        memory.put(LAST_FOLDER, dialog.getFilterPath());
        TraceOpener.open(Path.of(file));
      }
      return null;
    }
  }
}
