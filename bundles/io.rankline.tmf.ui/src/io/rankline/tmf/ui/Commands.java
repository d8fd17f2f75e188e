package io.rankline.tmf.ui;

import io.rankline.analysis.settings.Session;
import io.rankline.tmf.ui.common.Dialogs;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.ViewStates;
import io.rankline.tmf.ui.common.Widgets;
import io.rankline.tmf.ui.edit.ClockDialog;
import io.rankline.tmf.ui.edit.RankFilterDialog;
import io.rankline.tmf.ui.edit.SaveAsDialog;
import io.rankline.tmf.ui.edit.Sessions;
import io.rankline.tmf.ui.findings.ClockNotice;
import io.rankline.tmf.ui.findings.CompareView;
import io.rankline.tmf.ui.help.HelpView;
import io.rankline.tmf.ui.help.StartPage;
import io.rankline.tmf.ui.legend.LegendView;
import io.rankline.tmf.ui.remote.OpenRemoteDialog;
import io.rankline.tmf.ui.remote.WorkbenchLogin;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.jface.dialogs.MessageDialog;
import org.jspecify.annotations.Nullable;

/** Carries out the commands of plugin.xml, for the main menu and for links. */
public final class Commands extends AbstractHandler {
  private static final String PREFIX = "io.rankline.commands.";

  @Override
  public @Nullable Object execute(ExecutionEvent event) {
    run(event.getCommand().getId().substring(PREFIX.length()));
    return null;
  }

  /** Runs a command by the last part of its id. */
  public static void run(String name) {
    switch (name) {
      case "openTrace" -> Dialogs.open("Open Trace", "*").ifPresent(Commands::open);
      case "openRemote" -> new OpenRemoteDialog().open();
      case "reconnect" -> withTrace(WorkbenchLogin::reconnect);
      case "openExample" -> StartPage.openExample();
      case "openSession" ->
          Dialogs.open("Open Session", "*" + Session.ENDING).ifPresent(Sessions::open);
      case "saveSession" -> withTrace(_ -> Sessions.save());
      case "saveAs" -> withTrace(SaveAsDialog::start);
      case "filter" -> withTrace(state -> new RankFilterDialog(state).open());
      case "clocks" -> withTrace(state -> new ClockDialog(state).open());
      case "rawTime" -> withTrace(ClockNotice::switchTime);
      case "compare" -> withTrace(_ -> CompareView.start());
      case "legend" -> Widgets.showView(LegendView.ID);
      case "help" -> Widgets.showView(HelpView.ID);
      default -> throw new IllegalArgumentException("there is no command " + name);
    }
  }

  /** Opens a trace or a session, on the UI thread. */
  public static void open(Path path) {
    if (path.toString().endsWith(Session.ENDING)) {
      Sessions.open(path);
    } else {
      TraceOpener.open(path);
    }
  }

  private static void withTrace(Consumer<ViewState> command) {
    ViewStates.active()
        .ifPresentOrElse(
            command,
            () -> MessageDialog.openInformation(Dialogs.shell(), "Rankline", Texts.NO_TRACE));
  }
}
