package io.rankline.remote;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import io.rankline.analysis.Errand;
import io.rankline.analysis.Trace;
import io.rankline.analysis.Traces;
import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import io.rankline.remote.Channel.Payload;
import io.rankline.remote.Protocol.Advance;
import io.rankline.remote.Protocol.Opened;
import io.rankline.remote.Protocol.Request;
import io.rankline.remote.Protocol.Slot;
import io.rankline.remote.Protocol.Step;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.jspecify.annotations.Nullable;

/** The far side: answers the queries of one client about one trace. */
public final class Server {
  private static final int QUERIES_AT_ONCE = 16;
  private static final int SECONDS_TO_CLEAN_UP = 30;
  private static final double LEAST_ADVANCE = 0.005;

  /** A step with its arguments read. */
  private record Lens(Method method, Object[] arguments) {}

  private final Gson wire = Wire.gson(path -> path.toAbsolutePath().toString(), Server::pathOf);
  private final Path cacheFolder;
  private final Channel channel;
  private final RemoteEndpoint client;
  private final ExecutorService workers = Executors.newFixedThreadPool(QUERIES_AT_ONCE);
  private final Lens[] slots = new Lens[Protocol.SLOTS];
  private volatile @Nullable Trace opened;
  private volatile boolean ended;

  private Server(InputStream in, OutputStream out, Path cacheFolder) {
    this.cacheFolder = cacheFolder;
    channel = new Channel(in, out, wire, Request.class, Channel.MOST_BYTES);
    client = new RemoteEndpoint(channel::send, new Requests(), Server::describe);
  }

  /** Serves until the input ends, and then cancels what is still at work. */
  public static void serve(InputStream in, OutputStream out, Path cacheFolder) throws IOException {
    InputStream buffered = new BufferedInputStream(in);
    Server server = new Server(buffered, new BufferedOutputStream(out), cacheFolder);
    try {
      out.write(Protocol.greeting());
      out.flush();
      Protocol.readGreeting(buffered);
      while (true) {
        server.client.consume(server.channel.read());
      }
    } catch (EOFException clientHasGone) {
      return;
    } finally {
      server.stop();
    }
  }

  private void stop() {
    ended = true;
    workers.shutdown();
    try {
      // A cancelled index or conversion removes its files.
      workers.awaitTermination(SECONDS_TO_CLEAN_UP, TimeUnit.SECONDS);
    } catch (InterruptedException hurried) {
      Thread.currentThread().interrupt();
    }
  }

  private static Path pathOf(String path) {
    if (!(path + "/").startsWith("/~/")) {
      return Path.of(path);
    }
    String home = Objects.toString(System.getenv("HOME"), System.getProperty("user.home"));
    return Path.of(home, path.substring(2));
  }

  private final class Requests implements Endpoint {
    @Override
    public CompletableFuture<?> request(String method, Object parameter) {
      Request request = (Request) ((Payload<?>) parameter).value();
      // Slots change in the order of the requests, so this cannot wait for a worker.
      List<Lens> lenses = new ArrayList<>();
      for (Slot slot : request.steps()) {
        slot.step().ifPresent(step -> slots[slot.index()] = lens(step));
        lenses.add(slots[slot.index()]);
      }
      CompletableFuture<Payload<?>> answer = new CompletableFuture<>();
      Progress progress = new Reporter(request.ticket(), answer);
      workers.execute(() -> {
        try {
          answer.complete(answer(method, lenses, request.arguments(), progress));
        } catch (IOException | ReflectiveOperationException | RuntimeException | Error fault) {
          answer.completeExceptionally(fault);
        }
      });
      return answer;
    }

    @Override
    public void notify(String method, Object parameter) {
      // The only notification is the one to cancel, which LSP4J handles.
    }
  }

  private Lens lens(Step step) {
    Method method = method(step.method());
    return new Lens(method, read(method, step.arguments(), Progress.NONE));
  }

  private Payload<?> answer(String name, List<Lens> lenses, JsonArray arguments, Progress progress)
      throws TraceException, ReflectiveOperationException {
    if (name.equals(Protocol.OPEN)) {
      Path file = Traces.mainFile(pathOf(arguments.get(0).getAsString()));
      Trace trace = Traces.open(file, cacheFolder, progress);
      opened = trace;
      return new Payload<>(
          Opened.class, new Opened(trace.info(), trace.definitions(), trace.extent()));
    }
    Trace trace = Objects.requireNonNull(opened, "no trace is open");
    for (Lens lens : lenses) {
      trace = (Trace) lens.method.invoke(trace, lens.arguments);
    }
    trace = trace.cancellableBy(progress::cancelled);
    if (name.startsWith(Protocol.ERRAND)) {
      Class<?> type = Class.forName(name.split(" ", 3)[1], false, Server.class.getClassLoader());
      if (!Protocol.travels(type) || !Protocol.errandName(type).equals(name)) {
        throw new TraceException(trace.info().file(), "Rankline is another build on that machine");
      }
      Errand<?> errand = (Errand<?>) wire.fromJson(arguments.get(0), type);
      return new Payload<>(Protocol.resultOf(type), errand.runOn(trace));
    }
    Method method = method(name);
    return new Payload<>(
        method.getGenericReturnType(), method.invoke(trace, read(method, arguments, progress)));
  }

  private static Method method(String name) {
    return Objects.requireNonNull(Protocol.METHODS.get(name), name);
  }

  private Object[] read(Method method, JsonArray json, Progress progress) {
    List<Object> arguments = new ArrayList<>();
    int next = 0;
    for (Type type : method.getGenericParameterTypes()) {
      arguments.add(type == Progress.class ? progress : wire.fromJson(json.get(next++), type));
    }
    return arguments.toArray();
  }

  /** Looks through the wrappers of futures, reflection and worker threads. */
  private static ResponseError describe(Throwable fault) {
    Throwable cause = fault;
    while (!(cause instanceof IOException) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (cause instanceof IllegalArgumentException) {
      return new ResponseError(Protocol.WRONG_ARGUMENT, String.valueOf(cause.getMessage()), null);
    }
    String text = "internal error on that machine: " + cause;
    if (cause instanceof IOException) {
      text = String.valueOf(cause.getMessage());
    } else if (cause instanceof OutOfMemoryError) {
      text = "out of memory on that machine; allow more with RANKLINE_JAVA_OPTS in rankline.conf";
    }
    return new ResponseError(Protocol.FAULT, text, null);
  }

  private final class Reporter implements Progress {
    private final long ticket;
    private final CompletableFuture<?> answer;
    private volatile double reported;

    Reporter(long ticket, CompletableFuture<?> answer) {
      this.ticket = ticket;
      this.answer = answer;
    }

    @Override
    public void advance(double fraction) {
      if (fraction - reported >= LEAST_ADVANCE) {
        reported = fraction;
        client.notify(
            Protocol.PROGRESS, new Payload<>(Advance.class, new Advance(ticket, fraction)));
      }
    }

    @Override
    public boolean cancelled() {
      return ended || answer.isCancelled();
    }
  }
}
