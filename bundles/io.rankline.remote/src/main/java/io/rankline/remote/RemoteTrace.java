package io.rankline.remote;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import io.rankline.analysis.Trace;
import io.rankline.analysis.Traces;
import io.rankline.model.Progress;
import io.rankline.model.RemotePath;
import io.rankline.model.TraceException;
import io.rankline.remote.Protocol.Opened;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A trace that stays on another machine, where {@code rankline serve} indexes it and answers its
 * {@link #queries}. A query whose link breaks ends in a {@link LinkLostException}.
 */
public final class RemoteTrace implements AutoCloseable {
  /**
   * What has crossed the link since it was last made.
   *
   * @param bytes in both directions, without what ssh adds
   */
  public record Cost(long roundTrips, long bytes) {}

  private record Connection(Link link, Opened opened) {}

  private final RemotePath address;
  private final Gson wire;
  private final Trace queries = RemoteQueries.of(this);
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private final Opened opened;
  private volatile Link link;
  private volatile boolean closed;

  private RemoteTrace(RemotePath address, Gson wire, Connection first) {
    this.address = address;
    this.wire = wire;
    opened = first.opened;
    link = first.link;
  }

  /** The trace at {@code ssh://[user@]host[:port]/path} or at a local path. Close it after use. */
  public static Trace open(String place) throws TraceException {
    Path path = RemotePath.parse(place);
    return path instanceof RemotePath address
        ? open(address, Ssh.standard(), Progress.NONE).queries()
        : Traces.open(path);
  }

  /**
   * Logs in, and has the trace indexed there if it is not yet. Cancelling ends it in a {@code
   * CancellationException}.
   */
  public static RemoteTrace open(RemotePath address, Ssh ssh, Progress progress)
      throws TraceException {
    Gson wire = Wire.gson(path -> pathOn(address, path), address::with);
    RemoteTrace trace = new RemoteTrace(address, wire, connect(address, ssh, wire, progress));
    trace.link.whenLost(trace::tellListeners);
    return trace;
  }

  private static String pathOn(RemotePath address, Path path) {
    if (path instanceof RemotePath remote && remote.login().equals(address.login())) {
      return remote.path();
    }
    throw new InvalidPathException(
        path.toString(), "is not on the trace's machine; name a file under " + address.getRoot());
  }

  private static Connection connect(RemotePath address, Ssh ssh, Gson wire, Progress progress)
      throws TraceException {
    Link link = new Link(address, ssh, wire);
    try {
      JsonArray path = new JsonArray();
      path.add(address.path());
      Object opened =
          link.call(Protocol.OPEN, List.of(), path, Opened.class, progress, () -> false);
      return new Connection(link, (Opened) opened);
    } catch (LinkLostException lost) {
      link.close();
      throw TraceException.from(address, Objects.requireNonNull(lost.getCause()));
    } catch (TraceException | RuntimeException fault) {
      link.close();
      throw fault;
    }
  }

  /**
   * The queries. Those without arguments are answered here, and so are those that give another view
   * of the trace: they work while the link is lost. Closing them closes this.
   */
  public Trace queries() {
    return queries;
  }

  /** Why the link is lost, if it is. */
  public Optional<String> loss() {
    return link.loss().map(why -> String.valueOf(why.getMessage()));
  }

  /** Calls the listener, on any thread, each time that the link is lost. */
  public void whenLost(Runnable listener) {
    listeners.add(listener);
  }

  private void tellListeners() {
    listeners.forEach(Runnable::run);
  }

  /**
   * Replaces the link. The queries work again, with their clocks and what they hide.
   *
   * @throws TraceException also if the trace has changed meanwhile
   */
  public void reconnect(Ssh ssh, Progress progress) throws TraceException {
    Connection next = connect(address, ssh, wire, progress);
    Opened now = next.opened;
    if (!now.definitions().equals(opened.definitions())
        || !now.extent().equals(opened.extent())
        || !now.info().perLocation().equals(opened.info().perLocation())) {
      next.link.close();
      throw new TraceException(address, "has changed since it was opened; close and open it again");
    }
    synchronized (this) {
      link.close();
      link = next.link;
      link.whenLost(this::tellListeners);
      if (closed) {
        link.close();
      }
    }
  }

  /** The traffic so far. */
  public Cost cost() {
    return link.cost();
  }

  /** Ends the far side. Queries that wait end in a {@code CancellationException}. */
  @Override
  public synchronized void close() {
    closed = true;
    link.close();
  }

  Opened opened() {
    return opened;
  }

  Link link() {
    return link;
  }

  Gson wire() {
    return wire;
  }
}
