package io.rankline.tmf.ui.edit;

import io.rankline.analysis.Clocks;
import io.rankline.analysis.Conversion;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.model.Loss;
import io.rankline.model.TraceException;
import io.rankline.render.Printable;
import io.rankline.render.Units;
import io.rankline.tmf.core.MonitorProgress;
import io.rankline.tmf.ui.common.Dialogs;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.Widgets;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Group;

/** Writes the trace anew with its edited clocks, names and colours, and says what was lost. */
public final class SaveAsDialog extends Dialog {
  private static final String TITLE = "Save Trace As";
  private static final Map<String, String> FORMATS =
      Map.of(
          "otf2", "OTF2, for Vampir and Scalasca",
          "otf", "OTF 1",
          "json", "Trace Event JSON, for Perfetto",
          "slog", "SLOG-1, for Jumpshot 3",
          "alog", "ALOG, for Upshot");

  private final ViewState state;
  private String format = "otf2";
  private boolean cuts;

  private SaveAsDialog(ViewState state) {
    super(Dialogs.shell());
    this.state = state;
  }

  /** Asks for the format and the part, and then for the file. A remote trace is refused. */
  public static void start(ViewState state) {
    if (state.source().remote().isPresent()) {
      MessageDialog.openInformation(
          Dialogs.shell(),
          TITLE,
          "A remote trace cannot be written to this machine. A session keeps your edits, and"
              + " 'rankline convert' writes the trace on its own machine.");
    } else {
      new SaveAsDialog(state).open();
    }
  }

  @Override
  protected Control createDialogArea(Composite parent) {
    getShell().setText(TITLE);
    Composite area = (Composite) super.createDialogArea(parent);
    Widgets.label(area, "The new trace has the edited clocks, names and colours.");
    Group formats = group(area, "Format");
    for (String id : Conversion.formats()) {
      option(formats, FORMATS.getOrDefault(id, id), id.equals(format), () -> format = id);
    }
    Selection part = state.focus();
    Group parts = group(area, "Part");
    option(parts, "The whole trace", true, () -> cuts = false);
    option(
        parts,
        (state.selected().isPresent() ? "The selected " : "The visible ")
            + Texts.duration(part.toNanos() - part.fromNanos())
            + ", on "
            + Units.count(part.locations().size(), "location"),
        false,
        () -> cuts = true);
    return area;
  }

  private static Group group(Composite parent, String title) {
    Group group = new Group(parent, SWT.NONE);
    group.setText(title);
    GridLayoutFactory.swtDefaults().applyTo(group);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(group);
    return group;
  }

  private static void option(Group group, String text, boolean chosen, Runnable choose) {
    Button button = new Button(group, SWT.RADIO);
    button.setText(text);
    button.setSelection(chosen);
    button.addListener(
        SWT.Selection,
        _ -> {
          if (button.getSelection()) {
            choose.run();
          }
        });
  }

  @Override
  protected void okPressed() {
    super.okPressed();
    Dialogs.save(TITLE, cuts ? "part" : "edited", "." + format).ifPresent(this::write);
  }

  private void write(Path file) {
    Conversion whole = Conversion.to(file).with(state.legend().edits()).replacing(true);
    Conversion conversion = cuts ? whole.cutTo(state.focus()) : whole;
    Trace trace = state.trace();
    Clocks clocks = state.clocks();
    Display display = Display.getCurrent();
    Job job =
        Job.create(
            "Writing " + file.getFileName(),
            monitor -> {
              try {
                Conversion.Result result =
                    trace.convert(conversion, new MonitorProgress(monitor, "Writing " + file));
                display.asyncExec(() -> report(result, clocks));
              } catch (TraceException fault) {
                Dialogs.error("Cannot save the trace", fault);
              } catch (CancellationException cancelled) {
                return Status.CANCEL_STATUS;
              }
              return Status.OK_STATUS;
            });
    job.setUser(true);
    job.schedule();
  }

  private void report(Conversion.Result result, Clocks written) {
    if (!cuts) {
      state.editClocks(edits -> edits.markSaved(written));
    }
    StringBuilder text =
        new StringBuilder(result.output() + " holds " + Units.bytes(result.bytes()) + ".");
    if (!result.losses().isEmpty()) {
      text.append("\n\nNot written as it was:");
    }
    for (Loss loss : result.losses()) {
      text.append(
          "\n• " + Printable.of(loss.description()) + " (" + Units.count(loss.count()) + ")");
    }
    MessageDialog.openInformation(
        Dialogs.shell(), "The trace is saved", Texts.inLabel(text.toString()));
  }
}
