package io.rankline.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import io.rankline.analysis.Errand;
import io.rankline.analysis.Extent;
import io.rankline.analysis.Trace;
import io.rankline.analysis.TraceInfo;
import io.rankline.model.Definitions;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

/**
 * What both sides agree on. It is read off {@link Trace}: a method that returns a trace is a {@link
 * Step}, and any other is a request. So a new method needs no code here.
 */
final class Protocol {
  /** For a build that is not packaged, which gets on with any release of the same shape. */
  static final String NO_RELEASE = "unpackaged";

  static final String RELEASE =
      Objects.toString(Protocol.class.getPackage().getImplementationVersion(), NO_RELEASE);

  /** Each side's first line, which may follow whatever a login script prints. */
  static final String GREETING = "rankline-link ";

  static final String OPEN = "open";
  static final String PROGRESS = "progress";

  /** Followed by the errand's class, a blank and its {@link #shape}. */
  static final String ERRAND = "run ";

  /** Codes of errors, from the range that JSON-RPC leaves to applications. */
  static final int FAULT = 1;

  static final int WRONG_ARGUMENT = 2;

  /** How many steps the server remembers. */
  static final int SLOTS = 64;

  /** Raise it with any change to the frames or the adapters, which no type shows. */
  private static final int ENCODING = 1;

  private static final int MOST_CHATTER = 1 << 20;
  private static final int LONGEST_GREETING = 200;

  static final Map<String, Method> METHODS =
      Arrays.stream(Trace.class.getMethods())
          .filter(method -> Modifier.isAbstract(method.getModifiers()))
          .collect(Collectors.toUnmodifiableMap(Protocol::name, method -> method));

  /** It changes with each method of {@link Trace}, and each field of all that they pass. */
  static final String SHAPE = shapeOfTrace();

  /** All that the client keeps, so that the user interface never waits for it. */
  record Opened(TraceInfo info, Definitions definitions, Extent extent) {}

  /** A call such as {@code hiding}. Its arguments can be large, and so are sent once. */
  record Step(String method, JsonArray arguments) {}

  /** A step that the server remembers in a slot, or is to remember there from now on. */
  record Slot(int index, Optional<Step> step) {}

  /**
   * The parameters of every request.
   *
   * @param ticket what reports of its progress name
   * @param arguments without a {@code Progress}
   */
  record Request(long ticket, List<Slot> steps, JsonArray arguments) {}

  record Advance(long ticket, double fraction) {}

  private Protocol() {}

  static String name(Method method) {
    return Arrays.stream(method.getParameterTypes())
        .map(Class::getSimpleName)
        .collect(Collectors.joining(",", method.getName() + "(", ")"));
  }

  /** Whether the far side has the class, and can make it from its components. */
  static boolean travels(Class<?> errand) {
    return errand.isRecord() && isOurs(errand) && Errand.class.isAssignableFrom(errand);
  }

  static boolean isOurs(Class<?> type) {
    return type.getName().startsWith("io.rankline.");
  }

  static String errandName(Class<?> errand) {
    return ERRAND + errand.getName() + " " + shape(List.of(errand, resultOf(errand)), Set.of());
  }

  static Type resultOf(Class<?> errand) {
    for (Type type : errand.getGenericInterfaces()) {
      if (type instanceof ParameterizedType generic && generic.getRawType() == Errand.class) {
        return generic.getActualTypeArguments()[0];
      }
    }
    throw new IllegalArgumentException(errand + " does not name its result");
  }

  static byte[] greeting() {
    return (GREETING + SHAPE + " " + RELEASE + "\n").getBytes(UTF_8);
  }

  /** Skips to the other side's greeting, and returns its shape and release. */
  static String[] readGreeting(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int read = 0; read < MOST_CHATTER; read++) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      if (next != '\n') {
        line.append((char) next);
        continue;
      }
      int start = line.lastIndexOf(GREETING);
      if (start >= 0 && line.length() - start <= LONGEST_GREETING) {
        String[] words = line.substring(start + GREETING.length()).split(" ", 2);
        if (words.length == 2) {
          return words;
        }
      }
      line.setLength(0);
    }
    throw new IOException("what answers is not Rankline");
  }

  private static String shapeOfTrace() {
    Set<String> signatures = new TreeSet<>(Set.of("encoding " + ENCODING));
    List<Type> types = new ArrayList<>(List.of(Opened.class, Request.class));
    for (Method method : METHODS.values()) {
      signatures.add(method.toGenericString());
      types.add(method.getGenericReturnType());
      types.addAll(List.of(method.getGenericParameterTypes()));
    }
    return shape(types, signatures);
  }

  static String shape(List<Type> types, Set<String> more) {
    Set<String> facts = new TreeSet<>(more);
    types.forEach(type -> describe(type, facts));
    CRC32 sum = new CRC32();
    sum.update(String.join("\n", facts).getBytes(UTF_8));
    return HexFormat.of().toHexDigits((int) sum.getValue());
  }

  private static void describe(Type type, Set<String> facts) {
    if (type instanceof ParameterizedType generic) {
      Arrays.stream(generic.getActualTypeArguments()).forEach(inner -> describe(inner, facts));
    } else if (type instanceof Class<?> array && array.isArray()) {
      describe(array.getComponentType(), facts);
    } else if (type instanceof Class<?> plain && isOurs(plain) && facts.add(plain.getName())) {
      for (Field field : plain.getDeclaredFields()) {
        if (field.isEnumConstant() || !Modifier.isStatic(field.getModifiers())) {
          facts.add(field.toGenericString());
          describe(field.getGenericType(), facts);
        }
      }
    }
  }
}
