package io.rankline.tests.remote;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;

import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.model.RemotePath;
import io.rankline.remote.RemoteTrace;
import io.rankline.render.PictureFormat;
import io.rankline.render.TimelinePicture;
import io.rankline.tests.writers.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;

/** Holds every method of {@link Trace} across a link against the same call on this machine. */
public class SameAnswersTest {
  private static final int ROUNDS = 8;
  private static final int TRIES = 60;
  private static final List<Method> METHODS =
      Arrays.stream(Trace.class.getMethods())
          .filter(method -> !method.getName().equals("close"))
          .sorted(Comparator.comparing(Method::toString))
          .toList();

  @Rule public final FarSide far = new FarSide();
  private final SplittableRandom random = new SplittableRandom(7);
  private final Set<String> uncovered =
      new TreeSet<>(METHODS.stream().map(Method::toString).toList());

  @Test
  public void everyMethodGivesTheSameAnswer() throws Exception {
    for (Path file :
        List.of(FarSide.EXAMPLE, far.write("hpctoolkit", new Run(1, 3, 8)), withCounters())) {
      try (Trace here = far.openHere(file);
          RemoteTrace there = far.open(file)) {
        for (int round = 0; round < ROUNDS; round++) {
          compare(here, there.queries(), round);
        }
      }
    }
    assertEquals("these never gave an answer with anything in it", Set.of(), uncovered);
  }

  private void compare(Trace here, Trace there, int round) throws IllegalAccessException {
    Selection all = here.everything();
    Path output = far.path("out.otf");
    List<Method> methods = new ArrayList<>();
    // The queries see the trace through a few random steps, such as clocks and hidden regions.
    METHODS.stream()
        .filter(method -> method.getReturnType() == Trace.class)
        .filter(_ -> round > 0 && random.nextInt(3) == 0)
        .forEach(methods::add);
    METHODS.stream().filter(method -> method.getReturnType() != Trace.class).forEach(methods::add);
    Trace near = here;
    Trace distant = there;
    for (Method method : methods) {
      long seed;
      Object[] arguments;
      Object expected;
      // Odd rounds take what comes, with faults. The others look for arguments that find something.
      int tries = round % 2 == 0 ? TRIES : 1;
      do {
        seed = random.nextLong();
        arguments = new RandomArguments(seed, all, output).of(method);
        expected = call(near, method, arguments);
      } while (--tries > 0 && !holdsSomething(expected));
      Object actual =
          call(distant, method, new RandomArguments(seed, all, FarSide.address(output)).of(method));
      if (expected instanceof Trace next) {
        near = next;
        distant = (Trace) actual;
      } else {
        assertEquals(method + Arrays.toString(arguments), plain(expected), plain(actual));
      }
      if (holdsSomething(expected)) {
        uncovered.remove(method.toString());
      }
    }
  }

  private static boolean holdsSomething(Object answer) {
    return !(answer instanceof Throwable || plain(answer).equals(List.of()));
  }

  private static Object call(Trace trace, Method method, Object[] arguments)
      throws IllegalAccessException {
    try {
      return method.invoke(trace, arguments);
    } catch (InvocationTargetException failed) {
      return failed.getCause();
    }
  }

  /** All fields as lists and maps, since some answers have no {@code equals}. */
  private static Object plain(Object value) {
    if (value instanceof Throwable fault) {
      // A worker thread's fault arrives wrapped in another of its class.
      return fault instanceof IllegalArgumentException ? "wrong argument" : "fault";
    } else if (value instanceof Trace) {
      return "a trace";
    } else if (value instanceof Path path) {
      return path instanceof RemotePath remote ? remote.path() : path.toString();
    } else if (value instanceof Optional<?> optional) {
      return plain(optional.stream().toList());
    } else if (value instanceof Set<?> set) {
      return Set.copyOf(set.stream().map(SameAnswersTest::plain).toList());
    } else if (value instanceof Collection<?> items) {
      return items.stream().map(SameAnswersTest::plain).toList();
    } else if (value instanceof Map<?, ?> map) {
      return plain(Set.copyOf(map.entrySet()));
    } else if (value instanceof Map.Entry<?, ?> entry) {
      return List.of(plain(entry.getKey()), plain(entry.getValue()));
    } else if (value != null && value.getClass().isArray()) {
      return IntStream.range(0, Array.getLength(value))
          .mapToObj(index -> plain(Array.get(value, index)))
          .toList();
    } else if (value == null || value instanceof Enum) {
      return String.valueOf(value);
    }
    return value.getClass().getName().startsWith("io.rankline.") ? fields(value) : value;
  }

  private static Map<String, Object> fields(Object value) {
    Map<String, Object> fields = new TreeMap<>();
    for (Field field : value.getClass().getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers())) {
        field.setAccessible(true);
        try {
          fields.put(field.getName(), plain(field.get(value)));
        } catch (IllegalAccessException impossible) {
          throw new AssertionError(impossible);
        }
      }
    }
    return fields;
  }

  /** Two ranks with a counter, a message and a name that is not ASCII. */
  private Path withCounters() throws IOException {
    Path folder = far.newFolder().toPath();
    Files.writeString(
        folder.resolve("t.0.def"),
        "DTR3e8\nDP1NM\"a\"\nDP2NM\"b\"\nDF1G0NM\"größe <\\>\"\nDCNT1G0NM\"heap\"P1U\"B\"\n");
    Files.writeString(
        folder.resolve("t.1.events"),
        "0 *1 E1 a *1 CNT1V5 28 *1 S2L400T0C0 CNT1V9 64 *1 L1 ".replace(' ', '\n'));
    Files.writeString(
        folder.resolve("t.2.events"), "0 *2 E1 3c *2 R1L400T0C0 64 *2 L1 ".replace(' ', '\n'));
    return Files.writeString(folder.resolve("t.otf"), "1:1\n2:2\n");
  }

  @Test
  public void aPictureOfFewOrManyRowsIsTheSameAndTakesTwoRoundTrips() throws IOException {
    for (Path file : List.of(FarSide.EXAMPLE, far.write("otf", new Run(2, 300, 6)))) {
      try (Trace here = far.openHere(file);
          RemoteTrace there = far.open(file)) {
        long before = there.cost().roundTrips();
        assertArrayEquals(picture(here), picture(there.queries()));
        assertEquals(2, there.cost().roundTrips() - before);
      }
    }
  }

  private static byte[] picture(Trace trace) throws IOException {
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    new TimelinePicture(trace, trace.everything()).write(png, PictureFormat.PNG, 700, 400);
    return png.toByteArray();
  }
}
