package io.rankline.remote;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import io.rankline.analysis.Thumbnail;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Arguments and answers as JSON. The type that is read is always the one that the reader expects:
 * the data never names a class.
 */
final class Wire {
  private static final TypeToken<List<Integer>> INTEGERS = new TypeToken<>() {};

  private Wire() {}

  /** Each side has its own meaning for the paths, which are all on the far side. */
  static Gson gson(Function<Path, String> writePath, Function<String, Path> readPath) {
    return new GsonBuilder()
        .disableHtmlEscaping()
        .enableComplexMapKeySerialization()
        .serializeSpecialFloatingPointValues()
        .registerTypeAdapterFactory(new Containers())
        .registerTypeAdapterFactory(
            as(TypeToken.get(Path.class), String.class, writePath, readPath))
        .registerTypeAdapterFactory(as(INTEGERS, int[].class, Wire::differences, Wire::sums))
        .registerTypeAdapterFactory(
            as(TypeToken.get(BitSet.class), long[].class, BitSet::toLongArray, BitSet::valueOf))
        .registerTypeAdapterFactory(
            as(
                TypeToken.get(Thumbnail.class),
                PackedCells.class,
                PackedCells::of,
                PackedCells::unpack))
        .registerTypeAdapterFactory(
            as(
                TypeToken.get(OptionalInt.class),
                int[].class,
                value -> value.stream().toArray(),
                values -> Arrays.stream(values).findFirst()))
        .registerTypeAdapterFactory(
            as(
                TypeToken.get(OptionalLong.class),
                long[].class,
                value -> value.stream().toArray(),
                values -> Arrays.stream(values).findFirst()))
        .registerTypeAdapterFactory(
            as(
                TypeToken.get(OptionalDouble.class),
                double[].class,
                value -> value.stream().toArray(),
                values -> Arrays.stream(values).findFirst()))
        .create();
  }

  /** Lists of locations mostly count up, and their differences compress to nothing. */
  private static int[] differences(List<Integer> numbers) {
    int[] differences = new int[numbers.size()];
    int index = 0;
    int before = 0;
    for (int number : numbers) {
      differences[index++] = number - before;
      before = number;
    }
    return differences;
  }

  private static List<Integer> sums(int[] differences) {
    List<Integer> numbers = new ArrayList<>(differences.length);
    int sum = 0;
    for (int difference : differences) {
      sum += difference;
      numbers.add(sum);
    }
    return List.copyOf(numbers);
  }

  /** Sends one type in the form of another. */
  private static <T, F> TypeAdapterFactory as(
      TypeToken<T> type, Class<F> form, Function<T, F> toForm, Function<F, T> fromForm) {
    return new TypeAdapterFactory() {
      @Override
      public <A> @Nullable TypeAdapter<A> create(Gson gson, TypeToken<A> asked) {
        boolean fits =
            type.getType() instanceof Class<?> plain
                ? plain.isAssignableFrom(asked.getRawType())
                : type.equals(asked);
        return fits ? cast(converting(gson.getAdapter(form), toForm, fromForm)) : null;
      }
    };
  }

  private static <T, F> TypeAdapter<T> converting(
      TypeAdapter<F> form, Function<T, F> toForm, Function<F, T> fromForm) {
    return new TypeAdapter<T>() {
      @Override
      public void write(JsonWriter out, T value) throws IOException {
        form.write(out, toForm.apply(value));
      }

      @Override
      public T read(JsonReader in) throws IOException {
        return fromForm.apply(form.read(in));
      }
    }.nullSafe();
  }

  @SuppressWarnings("unchecked")
  static <T> TypeAdapter<T> cast(TypeAdapter<?> adapter) {
    return (TypeAdapter<T>) adapter;
  }

  /** Optionals, and collections that keep their order and cannot be changed. */
  private static final class Containers implements TypeAdapterFactory {
    @Override
    public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
      Class<?> raw = type.getRawType();
      if (raw == Optional.class && type.getType() instanceof ParameterizedType generic) {
        TypeToken<?> list =
            TypeToken.getParameterized(List.class, generic.getActualTypeArguments());
        return cast(
            Wire.<Optional<Object>, List<Object>>converting(
                cast(gson.getAdapter(list)),
                value -> value.stream().toList(),
                values -> values.stream().findFirst()));
      }
      if (raw == List.class) {
        return this.<T, List<Object>>frozen(gson, type, List::copyOf);
      }
      if (raw == Set.class) {
        return this.<T, Set<Object>>frozen(gson, type, Collections::unmodifiableSet);
      }
      return raw == Map.class
          ? this.<T, Map<Object, Object>>frozen(gson, type, Collections::unmodifiableMap)
          : null;
    }

    private <T, C> TypeAdapter<T> frozen(Gson gson, TypeToken<T> type, UnaryOperator<C> freeze) {
      return cast(
          Wire.<C, C>converting(cast(gson.getDelegateAdapter(this, type)), same -> same, freeze));
    }
  }
}
