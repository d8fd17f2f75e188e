package io.rankline.store.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@link Account}s that are in use, which are quick to find, to walk and to clear. */
public final class Tally {
  private final Slots slots;
  private final List<Account> inUse = new ArrayList<>();
  private @Nullable Account[] byId = new Account[0];
  private boolean[] used = new boolean[0];

  /** An empty tally. Slots may be added later. */
  public Tally(Slots slots) {
    this.slots = slots;
  }

  /** The account of a slot, which is in use from now on, as is that of its group. */
  public Account ofSlot(int slot) {
    return withId(2 * slot);
  }

  /** The same by {@link Account#id}. */
  public Account withId(int id) {
    Account account = id < used.length && used[id] ? byId[id] : null;
    return account != null ? account : use(id);
  }

  private Account use(int id) {
    if (id >= byId.length) {
      byId = Arrays.copyOf(byId, 2 * slots.count());
      used = Arrays.copyOf(used, byId.length);
    }
    boolean isRegion = id != 0 && id % 2 == 0;
    Account group = isRegion ? withId(2 * slots.group(id / 2) + 1) : null;
    Account account = byId[id];
    if (account == null) {
      account = new Account(id, slots.kind(isRegion ? id / 2 : 0), group);
      byId[id] = account;
    }
    used[id] = true;
    inUse.add(account);
    return account;
  }

  /** The number of accounts in use. */
  public int size() {
    return inUse.size();
  }

  /** The account that came into use as the i-th. */
  public Account get(int i) {
    return inUse.get(i);
  }

  /** Sets all accounts back to nothing, and takes them out of use. */
  public void clear() {
    for (int i = 0; i < inUse.size(); i++) {
      inUse.get(i).clear();
      used[inUse.get(i).id()] = false;
    }
    inUse.clear();
  }
}
