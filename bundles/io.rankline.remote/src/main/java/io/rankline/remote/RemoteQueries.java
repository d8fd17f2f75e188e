package io.rankline.remote;

import com.google.gson.JsonArray;
import io.rankline.analysis.Clocks;
import io.rankline.analysis.Errand;
import io.rankline.analysis.Trace;
import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import io.rankline.remote.Protocol.Step;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the calls on a {@link Trace} into requests. */
final class RemoteQueries implements InvocationHandler {
  private static final BooleanSupplier NEVER = () -> false;

  private final RemoteTrace remote;
  private final List<Supplier<Step>> steps;
  private final Clocks clocks;
  private final BooleanSupplier cancelled;

  private RemoteQueries(
      RemoteTrace remote, List<Supplier<Step>> steps, Clocks clocks, BooleanSupplier cancelled) {
    this.remote = remote;
    this.steps = steps;
    this.clocks = clocks;
    this.cancelled = cancelled;
  }

  static Trace of(RemoteTrace remote) {
    return new RemoteQueries(remote, List.of(), Clocks.RECORDED, NEVER).proxy();
  }

  private Trace proxy() {
    return (Trace)
        Proxy.newProxyInstance(Trace.class.getClassLoader(), new Class<?>[] {Trace.class}, this);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] given)
      throws Throwable {
    Object[] arguments = Objects.requireNonNullElse(given, new Object[0]);
    try {
      return switch (method.getName()) {
        case "equals" -> proxy == arguments[0];
        case "hashCode" -> System.identityHashCode(proxy);
        case "toString" -> remote.opened().info().file().toString();
        case "info" -> remote.opened().info();
        case "definitions" -> remote.opened().definitions();
        case "extent" -> remote.opened().extent();
        case "everything" -> remote.opened().extent().by(clocks);
        case "cancellableBy" ->
            new RemoteQueries(remote, steps, clocks, (BooleanSupplier) arguments[0]).proxy();
        case "run" -> run((Trace) proxy, (Errand<?>) arguments[0]);
        case "close" -> {
          if (proxy == remote.queries()) {
            remote.close();
          }
          yield null;
        }
        default ->
            method.isDefault()
                ? InvocationHandler.invokeDefault(proxy, method, arguments)
                : forward(method, arguments);
      };
    } catch (TraceException fault) {
      boolean declared = List.of(method.getExceptionTypes()).contains(TraceException.class);
      throw declared ? fault : new UncheckedIOException(fault.getMessage(), fault);
    }
  }

  private Object run(Trace here, Errand<?> errand) throws TraceException {
    Class<?> type = errand.getClass();
    if (!Protocol.travels(type)) {
      return errand.runOn(here);
    }
    JsonArray arguments = new JsonArray();
    arguments.add(remote.wire().toJsonTree(errand));
    return call(Protocol.errandName(type), arguments, Protocol.resultOf(type), Progress.NONE);
  }

  private Object forward(Method method, Object[] arguments) throws TraceException {
    if (method.getReturnType() == Trace.class) {
      List<Supplier<Step>> more = new ArrayList<>(steps);
      more.add(() -> new Step(Protocol.name(method), write(method, arguments)));
      Clocks next = method.getName().equals("withClocks") ? (Clocks) arguments[0] : clocks;
      return new RemoteQueries(remote, more, next, cancelled).proxy();
    }
    Progress progress =
        Arrays.stream(arguments)
            .filter(Progress.class::isInstance)
            .map(Progress.class::cast)
            .findAny()
            .orElse(Progress.NONE);
    return call(
        Protocol.name(method), write(method, arguments), method.getGenericReturnType(), progress);
  }

  private Object call(String name, JsonArray arguments, Type result, Progress progress)
      throws TraceException {
    return remote.link().call(name, steps, arguments, result, progress, cancelled);
  }

  private JsonArray write(Method method, Object[] arguments) {
    JsonArray json = new JsonArray();
    Type[] types = method.getGenericParameterTypes();
    for (int i = 0; i < types.length; i++) {
      if (types[i] != Progress.class) {
        json.add(remote.wire().toJsonTree(arguments[i], types[i]));
      }
    }
    return json;
  }
}
