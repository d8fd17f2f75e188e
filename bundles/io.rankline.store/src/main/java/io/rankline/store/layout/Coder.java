package io.rankline.store.layout;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes or reads values through the same calls, so that a layout is stated once. When reading, the
 * value that a call is given is ignored.
 */
public final class Coder {
  private final @Nullable Appender out;
  private final @Nullable Decoder in;

  Coder(@Nullable Appender out, @Nullable Decoder in) {
    this.out = out;
    this.in = in;
  }

  /** Whether it reads, and does not write. */
  public boolean reads() {
    return in != null;
  }

  /** Codes a number of any sign. */
  public long number(long value) {
    if (out != null) {
      out.put(Varints.zigzag(value));
    }
    return in != null ? in.nextSigned() : value;
  }

  /** Codes an int. */
  public int index(int value) {
    return (int) number(value);
  }

  /** Codes a truth value. */
  public boolean flag(boolean value) {
    return number(value ? 1 : 0) != 0;
  }

  /** Codes a double. */
  public double real(double value) {
    return Double.longBitsToDouble(number(Double.doubleToRawLongBits(value)));
  }

  /** Codes a text. */
  public String text(String value) {
    if (out != null) {
      out.put(value);
    }
    return in != null ? in.nextText() : value;
  }

  /** Codes a constant of an enum. */
  public <E extends Enum<E>> E constant(E value) {
    return value.getDeclaringClass().getEnumConstants()[index(value.ordinal())];
  }

  /** Codes a list. While reading, {@code element} is given {@code blank} for each. */
  public <T> List<T> list(List<T> values, T blank, Function<T, T> element) {
    int size = index(values.size());
    List<T> coded = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      coded.add(element.apply(in != null ? blank : values.get(i)));
    }
    return Collections.unmodifiableList(coded);
  }

  /** Codes an array of numbers. */
  public long[] numbers(long[] values) {
    long[] coded = new long[index(values.length)];
    for (int i = 0; i < coded.length; i++) {
      coded[i] = number(in != null ? 0 : values[i]);
    }
    return coded;
  }

  /** Codes a map whose keys are indices. */
  public <V> Map<Integer, V> byIndex(Map<Integer, V> values, V blank, Function<V, V> value) {
    return map(values, Map.entry(0, blank), this::index, value);
  }

  /** Codes a list of ints. */
  public List<Integer> indices(List<Integer> values) {
    int[] coded = new int[index(values.size())];
    for (int i = 0; i < coded.length; i++) {
      coded[i] = index(in != null ? 0 : values.get(i));
    }
    return IntList.of(coded);
  }

  /** Codes a map, as {@link #list} does a list. */
  public <K, V> Map<K, V> map(
      Map<K, V> values, Map.Entry<K, V> blank, Function<K, K> key, Function<V, V> value) {
    Map<K, V> coded = new LinkedHashMap<>();
    Iterator<Map.Entry<K, V>> entries = values.entrySet().iterator();
    for (int left = index(values.size()); left > 0; left--) {
      Map.Entry<K, V> entry = in != null ? blank : entries.next();
      coded.put(key.apply(entry.getKey()), value.apply(entry.getValue()));
    }
    return Collections.unmodifiableMap(coded);
  }
}
