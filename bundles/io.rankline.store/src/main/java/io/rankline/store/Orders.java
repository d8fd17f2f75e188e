package io.rankline.store;

import io.rankline.model.Definitions;
import io.rankline.model.EventType;
import io.rankline.model.Location;
import io.rankline.model.Progress;
import io.rankline.model.Region;
import io.rankline.model.TraceException;
import io.rankline.model.TraceFormat;
import io.rankline.store.build.Folders;
import io.rankline.store.build.IndexBuilder;
import io.rankline.store.layout.Manifest;
import io.rankline.store.order.Order;
import io.rankline.store.order.OrderBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Keeps each {@link Order} of an index in its {@link Annex}. */
public final class Orders {
  private static final String KIND = "order";

  private Orders() {}

  /** The numbering of the index of a trace at a real path. It is built first if need be. */
  public static Order of(
      TraceFormat format, Path realFile, Index index, Order.Rules rules, Progress progress)
      throws TraceException {
    long key = key(index.manifest(), rules);
    try {
      Optional<Order> found = index.annex().read(KIND, key, Order::new);
      if (found.isPresent()) {
        return found.get();
      }
      if (rules.followsUpshot()
          && Fingerprint.of(format, realFile) != index.manifest().fingerprint()) {
        throw new TraceException(realFile, "has changed since it was opened; open it again");
      }
      try (Annex.Workspace draft = index.annex().draft()) {
        OrderBuilder.build(format, realFile, index, rules, draft.folder(), progress);
        Folders.removeTree(IndexBuilder.spillFolder(draft.folder()));
        Order order = new Order(draft.folder());
        draft.publish(KIND, key);
        return order;
      }
    } catch (IOException fault) {
      throw TraceException.from(realFile, fault);
    }
  }

  /** Two builds of one index may number what the trace leaves undefined in different ways. */
  private static long key(Manifest manifest, Order.Rules rules) {
    Definitions definitions = manifest.definitions();
    List<Object> parts =
        List.of(
            Order.VERSION,
            rules,
            definitions.regions().stream().map(Region::name).toList(),
            definitions.eventTypes().stream().map(EventType::name).toList(),
            definitions.locations().stream().map(Location::id).toList());
    return Fingerprint.of(parts.toString(), manifest.fingerprint());
  }
}
