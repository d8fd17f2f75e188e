package io.rankline.tmf.core;

import io.rankline.model.Progress;
import io.rankline.model.RemotePath;
import io.rankline.model.TraceException;
import io.rankline.remote.Askpass;
import io.rankline.remote.RemoteTrace;
import io.rankline.remote.Ssh;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.Platform;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.osgi.framework.FrameworkUtil;

/**
 * Logs in for remote traces, behind a progress bar. Nothing here is for the UI thread, and each
 * method ends in an {@code OperationCanceledException} if the user cancels.
 */
public final class RemoteLinks {
  private static final String LOGIN_POINT = "io.rankline.tmf.core.login";
  private static final int MOST_NOTES = 30;

  /** Links that wait for Trace Compass to open their trace, so that one login is enough. */
  private static final Map<Path, RemoteTrace> PREPARED = new ConcurrentHashMap<>();

  private interface Attempt<T> {
    T run(Ssh ssh, Progress progress) throws TraceException;
  }

  private RemoteLinks() {}

  /** Logs in and has the trace indexed. Returns the file to give to Trace Compass. */
  public static Path prepare(RemotePath address) throws TraceException {
    RemotePath mainFile = address;
    if (!isOpen(address)) {
      RemoteTrace remote = connect(address);
      mainFile = (RemotePath) remote.queries().info().file();
      RemoteTrace spare = isOpen(mainFile) ? remote : PREPARED.put(mainFile, remote);
      if (spare != null) {
        spare.close();
      }
    }
    return AddressFile.write(mainFile, stateFolder());
  }

  private static boolean isOpen(RemotePath address) {
    return TmfTraceManager.getInstance().getOpenedTraces().stream()
        .anyMatch(trace ->
            trace instanceof RanklineTrace ours && ours.queries().info().file().equals(address));
  }

  /** Replaces the link of a remote trace. What the user has edited stays. */
  public static void reconnect(RanklineTrace trace) throws TraceException {
    RemoteTrace remote = trace.remote().orElseThrow();
    logIn(
        (RemotePath) remote.queries().info().file(),
        (ssh, progress) -> {
          remote.reconnect(ssh, progress);
          return remote;
        });
    announce(trace);
  }

  static RemoteTrace open(RemotePath address, RanklineTrace owner) throws TraceException {
    RemoteTrace prepared = PREPARED.remove(address);
    RemoteTrace remote = prepared == null ? connect(address) : prepared;
    remote.whenLost(() -> announce(owner));
    return remote;
  }

  private static void announce(RanklineTrace trace) {
    login().ifPresent(user -> user.linkChanged(trace));
  }

  private static RemoteTrace connect(RemotePath address) throws TraceException {
    return logIn(address, (ssh, progress) -> RemoteTrace.open(address, ssh, progress));
  }

  private static <T> T logIn(RemotePath address, Attempt<T> attempt) throws TraceException {
    return IndexJob.await(
        "Opening a trace on " + address.host(),
        address,
        progress -> {
          Optional<Login> user = login();
          if (user.isEmpty()) {
            return attempt.run(Ssh.standard(), progress);
          }
          if (System.getenv("SSH_ASKPASS") != null
              || !FileSystems.getDefault().supportedFileAttributeViews().contains("posix")) {
            return attempt.run(
                Ssh.standard().with(Map.of("SSH_ASKPASS_REQUIRE", "force")), progress);
          }
          return asking(user.get(), address, attempt, progress);
        });
  }

  private static <T> T asking(Login user, RemotePath address, Attempt<T> attempt, Progress bar)
      throws TraceException {
    // What ssh prints before a question belongs to it, as do a second factor's choices.
    BlockingQueue<String> notes = new ArrayBlockingQueue<>(MOST_NOTES);
    AtomicBoolean refused = new AtomicBoolean();
    Progress progress =
        new Progress() {
          @Override
          public void advance(double fraction) {
            bar.advance(fraction);
          }

          @Override
          public boolean cancelled() {
            return refused.get() || bar.cancelled();
          }
        };
    try (Askpass askpass =
        new Askpass(
            stateFolder(),
            question -> {
              List<String> lines = new ArrayList<>();
              notes.drainTo(lines);
              lines.add(question);
              Optional<String> answer =
                  refused.get() ? Optional.empty() : user.ask(address, String.join("\n", lines));
              refused.set(answer.isEmpty());
              return answer;
            })) {
      return attempt.run(Ssh.standard().noting(notes::offer).with(askpass.environment()), progress);
    } catch (IOException fault) {
      throw TraceException.from(address, fault);
    }
  }

  private static Path stateFolder() {
    return Platform.getStateLocation(FrameworkUtil.getBundle(RemoteLinks.class)).toFile().toPath();
  }

  private static Optional<Login> login() {
    for (IConfigurationElement element :
        Platform.getExtensionRegistry().getConfigurationElementsFor(LOGIN_POINT)) {
      try {
        return Optional.of((Login) element.createExecutableExtension("class"));
      } catch (CoreException broken) {
        Platform.getLog(RemoteLinks.class).log(broken.getStatus());
      }
    }
    return Optional.empty();
  }
}
