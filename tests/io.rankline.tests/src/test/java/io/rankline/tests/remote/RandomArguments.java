package io.rankline.tests.remote;

import io.rankline.analysis.Clocks;
import io.rankline.analysis.Conversion;
import io.rankline.analysis.Errand;
import io.rankline.analysis.Pointer;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.model.Progress;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Makes arguments from their types, so that a new method of {@link Trace} is tested unasked. */
final class RandomArguments {
  private static final int[] NUMBERS = {0, 0, 0, 1, 1, 1, 2, 3, 7, 60};

  private final SplittableRandom random;
  private final Selection all;
  private final Path output;

  RandomArguments(long seed, Selection all, Path output) {
    random = new SplittableRandom(seed);
    this.all = all;
    this.output = output;
  }

  Object[] of(Method method) {
    return Arrays.stream(method.getGenericParameterTypes()).map(this::of).toArray();
  }

  private Object of(Type type) {
    if (type instanceof ParameterizedType generic) {
      return container(generic.getRawType(), generic.getActualTypeArguments()[0]);
    } else if (type == int.class || type == Integer.class) {
      return NUMBERS[random.nextInt(NUMBERS.length)];
    } else if (type == long.class || type == Long.class) {
      return random.nextBoolean() ? instant() : random.nextLong(20);
    } else if (type == double.class) {
      return random.nextDouble();
    } else if (type == boolean.class) {
      return random.nextBoolean();
    } else if (type == Selection.class) {
      return selection();
    } else if (type == Clocks.class) {
      return Clocks.RECORDED.with(
          selection().locations(), clock -> clock.offset(instant() / 50).skew(0, 1.01));
    } else if (type == Pointer.class) {
      Map<Integer, Double> rows = new HashMap<>();
      all.locations().forEach(location -> rows.put(location, 10.0 * location));
      return new Pointer(instant(), 10 * random.nextDouble(), all.toNanos() / 100.0, rows, 50);
    } else if (type == Conversion.class) {
      return Conversion.to(output).cutTo(selection()).replacing(true);
    } else if (type == Progress.class) {
      return Progress.NONE;
    } else if (type == BooleanSupplier.class) {
      return (BooleanSupplier) () -> false;
    } else if (type instanceof Class<?> plain && plain.isEnum()) {
      return plain.getEnumConstants()[random.nextInt(plain.getEnumConstants().length)];
    } else if (type instanceof Class<?> plain && plain.isRecord()) {
      return record(plain);
    }
    throw new AssertionError("teach RandomArguments to make a " + type);
  }

  private Object container(Type raw, Type element) {
    if (raw == Errand.class) {
      // The far side has no class of a test. The pictures' errands are those that travel.
      Selection selection = selection();
      return (Errand<List<Long>>) trace -> trace.eventsByType(selection);
    }
    List<Object> some = Stream.generate(() -> of(element)).limit(random.nextInt(4)).toList();
    if (raw == Optional.class) {
      return some.stream().findFirst();
    }
    if (raw == List.class || raw == Set.class) {
      return raw == List.class ? some : Set.copyOf(some);
    }
    throw new AssertionError("teach RandomArguments to make a " + raw);
  }

  private Object record(Class<?> type) {
    RecordComponent[] parts = type.getRecordComponents();
    try {
      return type.getDeclaredConstructor(
              Arrays.stream(parts).map(RecordComponent::getType).toArray(Class<?>[]::new))
          .newInstance(Arrays.stream(parts).map(part -> of(part.getGenericType())).toArray());
    } catch (ReflectiveOperationException refused) {
      throw new AssertionError("teach RandomArguments to make a valid " + type, refused);
    }
  }

  private long instant() {
    return random.nextLong(all.toNanos());
  }

  private Selection selection() {
    if (random.nextBoolean()) {
      return all;
    }
    List<Integer> some = new ArrayList<>();
    for (int location : all.locations()) {
      if (some.isEmpty() || random.nextBoolean()) {
        some.add(random.nextInt(some.size() + 1), location);
      }
    }
    long one = instant();
    long other = instant();
    return new Selection(Math.min(one, other), Math.max(one, other), some);
  }
}
