package io.rankline.tmf.ui.help;

import io.rankline.tmf.ui.Commands;
import io.rankline.tmf.ui.TraceOpener;
import io.rankline.tmf.ui.common.Dialogs;
import io.rankline.tmf.ui.common.Widgets;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import org.eclipse.core.runtime.FileLocator;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.FontDescriptor;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.osgi.framework.FrameworkUtil;

/** What the timeline shows while no trace is open. */
public final class StartPage {
  private static final int TEXT_WIDTH = 600;

  private StartPage() {}

  /** Fills a parent that has no other children. */
  public static void create(Composite parent) {
    GridLayoutFactory.fillDefaults().margins(16, 8).applyTo(parent);
    Composite page = new Composite(parent, SWT.NONE);
    GridDataFactory.swtDefaults().align(SWT.CENTER, SWT.CENTER).grab(true, true).applyTo(page);
    GridLayoutFactory.fillDefaults().numColumns(2).spacing(14, 10).applyTo(page);
    Label title = Widgets.label(page, "Rankline");
    Font large =
        FontDescriptor.createFrom(title.getFont()).increaseHeight(10).createFont(page.getDisplay());
    title.setFont(large);
    title.addListener(SWT.Dispose, _ -> large.dispose());
    GridDataFactory across =
        GridDataFactory.fillDefaults().span(2, 1).hint(TEXT_WIDTH, SWT.DEFAULT);
    across.applyTo(title);
    across.applyTo(Widgets.label(page, "See where an MPI, OpenMP or GPU run loses its time."));
    choice(
        page,
        "Open Trace...",
        "openTrace",
        "OTF2, OTF, HPCToolkit, SLOG, ALOG, CLOG or PICL, as it was recorded");
    choice(
        page,
        "Open the Example",
        "openExample",
        "Eight ranks, of which one keeps the others waiting");
    choice(page, "Open Remote Trace...", "openRemote", "One that stays on a cluster, through ssh");
    choice(page, "Open Session...", "openSession", "An analysis that you or a colleague saved");
    choice(page, "Help", "help", "A short tutorial, and the manual");
  }

  private static void choice(Composite page, String name, String command, String explanation) {
    GridDataFactory.fillDefaults().applyTo(Widgets.button(page, name, () -> Commands.run(command)));
    Widgets.label(page, explanation);
  }

  /** Opens the trace that comes with the plug-in. */
  public static void openExample() {
    try {
      URL folder =
          FileLocator.toFileURL(FrameworkUtil.getBundle(StartPage.class).getEntry("examples/heat"));
      // The platform does not escape the URL's path.
      TraceOpener.open(new File(folder.getPath()).toPath());
    } catch (IOException fault) {
      Dialogs.error("Cannot open the example", fault);
    }
  }
}
