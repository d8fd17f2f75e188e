package io.rankline.formats.output;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjIntConsumer;

/**
 * Numbers the definitions that are written as events turn out to need them. Any thread may ask.
 *
 * @param <K> what tells definitions apart
 */
public final class Catalog<K> {
  private final Map<K, Integer> ids = new ConcurrentHashMap<>();
  private final Object file;
  private final ObjIntConsumer<K> define;
  private final int remembered;
  private int next;

  /**
   * A catalog that counts from {@code first}.
   *
   * @param file is locked while {@code define} writes to it
   */
  public Catalog(Object file, int first, ObjIntConsumer<K> define) {
    this(file, first, Integer.MAX_VALUE, define);
  }

  /** The same for keys without number: past so many, it forgets them, and defines them again. */
  public Catalog(Object file, int first, int remembered, ObjIntConsumer<K> define) {
    this.file = file;
    this.define = define;
    this.remembered = remembered;
    next = first;
  }

  /** The id of a definition, which is written if it is new. */
  public int id(K key) {
    Integer known = ids.get(key);
    return known != null ? known : add(key);
  }

  private int add(K key) {
    synchronized (file) {
      Integer known = ids.get(key);
      if (known != null) {
        return known;
      }
      if (ids.size() >= remembered) {
        ids.clear();
      }
      int id = next++;
      define.accept(key, id);
      ids.put(key, id);
      return id;
    }
  }
}
