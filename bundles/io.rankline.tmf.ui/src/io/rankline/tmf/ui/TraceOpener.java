package io.rankline.tmf.ui;

import io.rankline.analysis.Traces;
import io.rankline.model.RemotePath;
import io.rankline.model.TraceException;
import io.rankline.tmf.core.IndexJob;
import io.rankline.tmf.core.RemoteLinks;
import io.rankline.tmf.ui.common.Change;
import io.rankline.tmf.ui.common.Dialogs;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.ViewStates;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.tracecompass.tmf.core.TmfCommonConstants;
import org.eclipse.tracecompass.tmf.core.project.model.TmfTraceImportException;
import org.eclipse.tracecompass.tmf.core.project.model.TmfTraceType;
import org.eclipse.tracecompass.tmf.core.project.model.TraceTypeHelper;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfOpenTraceHelper;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfProjectRegistry;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceElement;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceFolder;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceTypeUIUtils;
import org.eclipse.ui.PlatformUI;

/**
 * Opens a file or folder as a trace in the default project. Unlike Trace Compass's own command, it
 * says why a file is no trace, and leaves nothing in the project after a failure.
 */
public final class TraceOpener extends Job {
  private final Path path;
  private final Consumer<Optional<ViewState>> then;

  private TraceOpener(Path path, Consumer<Optional<ViewState>> then) {
    super("Opening " + path);
    this.path = path;
    this.then = then;
    setSystem(true);
  }

  /** Returns at once. The trace appears when it has been indexed. */
  public static void open(Path path) {
    open(path, _ -> {});
  }

  /** The same, and then hands over the trace's state on the UI thread, or none after a failure. */
  public static void open(Path path, Consumer<Optional<ViewState>> then) {
    new TraceOpener(path.toAbsolutePath().normalize(), then).schedule();
  }

  @Override
  protected IStatus run(IProgressMonitor monitor) {
    try {
      Path file = path;
      if (path instanceof RemotePath address) {
        file = RemoteLinks.prepare(address);
      } else if (Traces.formatOf(path).isPresent() || typesOf(path).isEmpty()) {
        file = Traces.mainFile(path);
        IndexJob.ensureIndexed(file);
      }
      TmfTraceElement element = link(file, monitor);
      onUiThread(() -> show(element));
    } catch (TraceException | CoreException fault) {
      Dialogs.error("Cannot open the trace", fault);
      onUiThread(() -> then.accept(Optional.empty()));
    }
    return Status.OK_STATUS;
  }

  private void show(TmfTraceElement element) {
    Consumer<Change> arrival =
        new Consumer<>() {
          @Override
          public void accept(Change change) {
            Optional<ViewState> state =
                ViewStates.active()
                    .filter(front -> element.getResource().equals(front.source().getResource()));
            if (state.isPresent()) {
              ViewStates.removeListener(this);
              onUiThread(() -> then.accept(state));
            }
          }
        };
    ViewStates.addListener(arrival);
    // It may be in front already.
    arrival.accept(Change.ACTIVE_TRACE);
    TmfOpenTraceHelper.openFromElement(element);
  }

  private void onUiThread(Runnable action) {
    PlatformUI.getWorkbench().getDisplay().asyncExec(action);
  }

  private static List<TraceTypeHelper> typesOf(Path path) {
    try {
      return TmfTraceType.selectTraceType(path.toString(), null);
    } catch (TmfTraceImportException folderOfNoType) {
      return List.of();
    }
  }

  /** One at a time, so that two traces do not take the same name. */
  private static synchronized TmfTraceElement link(Path file, IProgressMonitor monitor)
      throws CoreException, TraceException {
    IProject project =
        TmfProjectRegistry.createProject(
            TmfCommonConstants.DEFAULT_TRACE_PROJECT_NAME, null, monitor);
    TmfTraceFolder traces = TmfProjectRegistry.getProject(project, true).getTracesFolder();
    List<TraceTypeHelper> types = typesOf(file);
    if (traces == null || types.isEmpty()) {
      throw new TraceException(file, "its trace type is switched off in the preferences");
    }
    IResource link = linkTo(file, traces.getResource(), monitor);
    TmfTraceTypeUIUtils.setTraceType(link, types.get(0));
    return traces.getTraces().stream()
        .filter(element -> element.getResource().equals(link))
        .findFirst()
        .orElseThrow(() -> new TraceException(file, "cannot be added to " + project.getName()));
  }

  /** Names the link after the folder too, since most runs write a file called traces.otf2. */
  private static IResource linkTo(Path file, IFolder folder, IProgressMonitor monitor)
      throws CoreException {
    for (IResource member : folder.members()) {
      if (member.getLocation() != null && member.getLocation().toFile().equals(file.toFile())) {
        return member;
      }
    }
    int names = file.getNameCount();
    String base = file.getFileName() + (names > 1 ? " in " + file.getName(names - 2) : "");
    String name = base;
    for (int copy = 2; folder.findMember(name) != null; copy++) {
      name = base + " (" + copy + ")";
    }
    if (Files.isDirectory(file)) {
      IFolder link = folder.getFolder(name);
      link.createLink(file.toUri(), IResource.NONE, monitor);
      return link;
    }
    IFile link = folder.getFile(name);
    link.createLink(file.toUri(), IResource.NONE, monitor);
    return link;
  }
}
