package io.rankline.standalone;

import io.rankline.model.RemotePath;
import io.rankline.tmf.ui.Commands;
import io.rankline.tmf.ui.common.Dialogs;
import java.nio.file.InvalidPathException;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.commands.IHandler;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.tracecompass.tmf.core.timestamp.ITmfTimePreferencesConstants;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestampFormat;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.handlers.IHandlerService;
import org.jspecify.annotations.Nullable;

/**
 * Prepares the window, and opens each trace or session that the command line names with
 * --trace=PATH.
 */
public final class Startup implements IStartup {
  private static final String TRACE_OPTION = "--trace=";
  private static final String OPEN_TRACE_COMMAND = "org.eclipse.linuxtools.tmf.ui.openFile";
  private static final String HAS_STARTED = "hasStarted";

  private final IEclipsePreferences memory =
      InstanceScope.INSTANCE.getNode("io.rankline.standalone");

  @Override
  public void earlyStartup() {
    boolean firstStart = !memory.getBoolean(HAS_STARTED, false);
    memory.putBoolean(HAS_STARTED, true);
    if (firstStart) {
      showElapsedTime();
    }
    PlatformUI.getWorkbench().getDisplay().asyncExec(() -> start(firstStart));
  }

  /** Times count from a trace's first record. Trace Compass overwrites a default for this. */
  private static void showElapsedTime() {
    InstanceScope.INSTANCE
        .getNode("org.eclipse.tracecompass.tmf.core")
        .put(ITmfTimePreferencesConstants.DATIME, ITmfTimePreferencesConstants.TIME_ELAPSED_FMT);
    TmfTimestampFormat.updateDefaultFormats();
  }

  private static void start(boolean maximize) {
    for (IWorkbenchWindow window : PlatformUI.getWorkbench().getWorkbenchWindows()) {
      IHandlerService handlers = window.getService(IHandlerService.class);
      // Trace Compass's handler says nothing when a file is no trace, and its help needs a browser.
      handlers.activateHandler(OPEN_TRACE_COMMAND, handler("openTrace"));
      handlers.activateHandler(IWorkbenchCommandConstants.HELP_HELP_CONTENTS, handler("help"));
      if (maximize) {
        window.getShell().setMaximized(true);
      }
    }
    PlatformUI.getWorkbench().addWorkbenchListener(new ExitGuard());
    for (String argument : Platform.getApplicationArgs()) {
      if (argument.startsWith(TRACE_OPTION)) {
        open(argument.substring(TRACE_OPTION.length()));
      }
    }
  }

  private static void open(String pathOrAddress) {
    try {
      Commands.open(RemotePath.parse(pathOrAddress));
    } catch (InvalidPathException wrong) {
      Dialogs.error("Cannot open the trace", wrong);
    }
  }

  private static IHandler handler(String command) {
    return new AbstractHandler() {
      @Override
      public @Nullable Object execute(ExecutionEvent event) {
        Commands.run(command);
        return null;
      }
    };
  }
}
