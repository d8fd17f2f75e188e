package io.rankline.store.layout;

import io.rankline.model.Region;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The kind and the group of each slot. A slot is a region's index plus one, or 0 for none. */
public final class Slots {
  private final Map<String, Integer> groupsByName = new HashMap<>();
  private byte[] kinds = {KindTimes.OUTSIDE};
  private int[] groups = {0};
  private int count = 1;

  /** Adds the next region. Groups are numbered as in {@code Definitions.groups}. */
  public void add(Region region) {
    if (count == kinds.length) {
      kinds = Arrays.copyOf(kinds, 2 * count);
      groups = Arrays.copyOf(groups, 2 * count);
    }
    Integer known = groupsByName.putIfAbsent(region.group(), groupsByName.size());
    kinds[count] = (byte) region.kind().ordinal();
    groups[count++] = known != null ? known : groupsByName.size() - 1;
  }

  /** The number of slots. */
  public int count() {
    return count;
  }

  /** The number of groups. */
  public int groupCount() {
    return groupsByName.size();
  }

  /** The ordinal of a slot's kind, or {@link KindTimes#OUTSIDE}. */
  public int kind(int slot) {
    return kinds[slot];
  }

  /** The group of a slot other than 0. */
  public int group(int slot) {
    return groups[slot];
  }
}
