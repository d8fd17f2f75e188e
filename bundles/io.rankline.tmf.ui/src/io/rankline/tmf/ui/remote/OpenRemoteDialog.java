package io.rankline.tmf.ui.remote;

import io.rankline.analysis.Traces;
import io.rankline.analysis.settings.RemoteHosts;
import io.rankline.model.RemotePath;
import io.rankline.model.TraceException;
import io.rankline.tmf.ui.TraceOpener;
import io.rankline.tmf.ui.common.Dialogs;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.Widgets;
import java.nio.file.InvalidPathException;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** Asks for a trace's address, and for where Rankline is on that machine. */
public final class OpenRemoteDialog extends InputDialog {
  private static final String LAST_ADDRESS = "lastAddress";

  private final RemoteHosts hosts = new RemoteHosts(Traces.defaultConfigFolder());
  private @Nullable Text program;
  private String host = "";

  /** It begins with the address that was opened last. */
  public OpenRemoteDialog() {
    super(
        Dialogs.shell(),
        "Open Remote Trace",
        "The trace stays where it is, and your own ssh logs in.\n"
            + "Address, as ssh://[user@]host[:port]/path or host:path",
        memory().get(LAST_ADDRESS, ""),
        OpenRemoteDialog::whatIsWrong);
  }

  private static IEclipsePreferences memory() {
    return InstanceScope.INSTANCE.getNode("io.rankline.tmf.ui");
  }

  /** People also paste what scp takes. */
  private static RemotePath parse(String typed) {
    String text = typed.strip();
    if (!text.contains("://")) {
      text = "ssh://" + text.replaceFirst("^([^/:]+):(?!\\d*/)(~/)?", "$1/~/");
    }
    if (RemotePath.parse(text) instanceof RemotePath address) {
      return address;
    }
    throw new InvalidPathException(text, "an address begins with ssh://");
  }

  private static @Nullable String whatIsWrong(String typed) {
    try {
      parse(typed);
      return null;
    } catch (InvalidPathException wrong) {
      return typed.isBlank() ? "" : wrong.getReason();
    }
  }

  @Override
  protected Control createDialogArea(Composite parent) {
    Composite area = (Composite) super.createDialogArea(parent);
    Widgets.label(area, "Rankline on that machine");
    Text field = new Text(area, SWT.BORDER);
    field.setMessage("Found by itself in the home folder, or on the PATH");
    GridDataFactory.fillDefaults().applyTo(field);
    program = field;
    return area;
  }

  @Override
  protected void validateInput() {
    super.validateInput();
    Optional<String> typedHost =
        Optional.of(getText().getText())
            .filter(typed -> whatIsWrong(typed) == null)
            .map(typed -> parse(typed).host());
    if (program != null && typedHost.isPresent() && !typedHost.get().equals(host)) {
      host = typedHost.get();
      try {
        program.setText(hosts.program(host).orElse(""));
      } catch (TraceException damaged) {
        setErrorMessage(Texts.inLabel(String.valueOf(damaged.getMessage())));
      }
    }
  }

  @Override
  public void create() {
    super.create();
    validateInput();
  }

  @Override
  protected void okPressed() {
    RemotePath address = parse(getValue());
    String path = Objects.requireNonNull(program).getText().strip();
    try {
      if (!path.equals(hosts.program(address.host()).orElse(""))) {
        hosts.setProgram(address.host(), path);
      }
    } catch (TraceException fault) {
      Dialogs.error("Cannot save the setting", fault);
      return;
    }
    memory().put(LAST_ADDRESS, address.toString());
    super.okPressed();
    TraceOpener.open(address);
  }
}
