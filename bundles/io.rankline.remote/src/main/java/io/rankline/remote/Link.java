package io.rankline.remote;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import io.rankline.model.Progress;
import io.rankline.model.RemotePath;
import io.rankline.model.TraceException;
import io.rankline.remote.Channel.Payload;
import io.rankline.remote.Protocol.Advance;
import io.rankline.remote.Protocol.Request;
import io.rankline.remote.Protocol.Slot;
import io.rankline.remote.Protocol.Step;
import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.NotificationMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseMessage;
import org.eclipse.lsp4j.jsonrpc.services.ServiceEndpoints;

/** The client's end of one run of ssh. Any thread may ask, and the answers come in any order. */
final class Link {
  private static final long POLL_MILLIS = 20;
  private static final int LONGEST_FAULT = 1000;

  private final RemotePath address;
  private final SshProcess ssh;
  private final Channel channel;
  private final RemoteEndpoint server;
  private final CompletableFuture<Object> greeted = new CompletableFuture<>();
  private final CompletableFuture<TraceException> lost = new CompletableFuture<>();
  private final Map<Long, Progress> followers = new ConcurrentHashMap<>();
  private final AtomicLong requests = new AtomicLong();

  /** The steps that the server remembers, the one that has gone unused longest first. */
  private final Map<Supplier<Step>, Integer> slots = new LinkedHashMap<>(Protocol.SLOTS, 1, true);

  private volatile boolean closed;

  Link(RemotePath address, Ssh settings, Gson wire) throws TraceException {
    this.address = address;
    ssh = new SshProcess(settings, address);
    channel = new Channel(ssh.input(), ssh.output(), wire, Advance.class, Channel.MOST_BYTES);
    Endpoint nothingToOffer = ServiceEndpoints.toEndpoint(List.of());
    server = new RemoteEndpoint(channel::send, nothingToOffer);
    channel.resolveBy(server);
    SshProcess.daemon("Answers from " + address.host(), this::listen);
  }

  private void listen() {
    String why;
    try {
      ssh.greet();
      greeted.complete(this);
      while (true) {
        receive(channel.read());
      }
    } catch (EOFException ended) {
      why = ssh.whyEnded();
    } catch (IOException | RuntimeException | OutOfMemoryError fault) {
      why = fault instanceof IOException ? String.valueOf(fault.getMessage()) : fault.toString();
      why = greeted.isDone() ? "the link to " + address.host() + " was closed, as " + why : why;
      ssh.kill();
    }
    lost.complete(new TraceException(address, plain(why)));
  }

  /** The far side may answer and report progress. It cannot ask for anything. */
  private void receive(Message message) throws IOException {
    if (message instanceof ResponseMessage answer && server.resolveMethod(answer.getId()) != null) {
      server.consume(answer);
    } else if (message instanceof NotificationMessage note
        && note.getParams() instanceof Payload<?> payload
        && payload.value() instanceof Advance advance
        && advance.fraction() >= 0) {
      followers
          .getOrDefault(advance.ticket(), Progress.NONE)
          .advance(Math.min(1, advance.fraction()));
    } else {
      throw new IOException("a message was not asked for");
    }
  }

  /** Text from the far side ends up on terminals and in dialogs. */
  private static String plain(String text) {
    return text.substring(0, Math.min(text.length(), LONGEST_FAULT)).replaceAll("\\p{Cc}", " ");
  }

  /**
   * Sends a request and waits for its answer.
   *
   * @param steps each is asked for only if the server does not remember it
   */
  Object call(
      String method,
      List<? extends Supplier<Step>> steps,
      JsonArray arguments,
      Type result,
      Progress progress,
      BooleanSupplier cancelled)
      throws TraceException {
    BooleanSupplier stale = () -> closed || cancelled.getAsBoolean() || progress.cancelled();
    await(greeted, stale);
    channel.expect(method, result);
    long ticket = requests.incrementAndGet();
    followers.put(ticket, progress);
    try {
      CompletableFuture<Object> answer;
      synchronized (slots) {
        Request request = new Request(ticket, place(steps), arguments);
        answer = server.request(method, new Payload<>(Request.class, request));
      }
      if (await(answer, stale) instanceof Payload<?> payload) {
        return payload.value();
      }
      throw new TraceException(address, "an answer is empty");
    } finally {
      followers.remove(ticket);
    }
  }

  private List<Slot> place(List<? extends Supplier<Step>> steps) {
    List<Slot> placed = new ArrayList<>();
    for (Supplier<Step> step : steps) {
      Integer known = slots.get(step);
      if (known != null) {
        placed.add(new Slot(known, Optional.empty()));
        continue;
      }
      int index = slots.size();
      if (index == Protocol.SLOTS) {
        Map.Entry<Supplier<Step>, Integer> oldest = slots.entrySet().iterator().next();
        index = oldest.getValue();
        slots.remove(oldest.getKey());
      }
      slots.put(step, index);
      placed.add(new Slot(index, Optional.of(step.get())));
    }
    return placed;
  }

  private Object await(CompletableFuture<Object> answer, BooleanSupplier stale)
      throws TraceException {
    try {
      while (!stale.getAsBoolean()) {
        if (lost.isDone() && (answer == greeted || !answer.isDone())) {
          throw new LinkLostException(lost.join());
        }
        try {
          return answer.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException notYet) {
          continue;
        }
      }
    } catch (ExecutionException failed) {
      if (failed.getCause() instanceof ResponseErrorException refused) {
        throw fault(refused.getResponseError());
      }
      throw new IllegalStateException("a request cannot be sent", failed.getCause());
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    if (answer != greeted) {
      answer.cancel(true);
    }
    throw new CancellationException();
  }

  /** The fault as it would be here, but with the address of a file in place of its path. */
  private TraceException fault(ResponseError error) {
    String text = plain(String.valueOf(error.getMessage()));
    if (error.getCode() == Protocol.WRONG_ARGUMENT) {
      throw new IllegalArgumentException(text);
    }
    String[] fileAndCause = text.split(": ", 2);
    return text.startsWith("/") && fileAndCause.length == 2
        ? new TraceException(address.with(fileAndCause[0]), fileAndCause[1])
        : new TraceException(address, text);
  }

  /** Empty while it works, and after {@link #close}. */
  Optional<TraceException> loss() {
    return closed ? Optional.empty() : Optional.ofNullable(lost.getNow(null));
  }

  void whenLost(Runnable action) {
    lost.thenRun(() -> loss().ifPresent(_ -> action.run()));
  }

  RemoteTrace.Cost cost() {
    return new RemoteTrace.Cost(requests.get(), channel.bytes());
  }

  void close() {
    closed = true;
    ssh.end();
  }
}
