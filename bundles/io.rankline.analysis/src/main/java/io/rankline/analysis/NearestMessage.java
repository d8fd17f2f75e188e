package io.rankline.analysis;

import io.rankline.store.MessagePair;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the arrow that passes closest to a point. */
final class NearestMessage {
  private final Source source;
  private final Pointer pointer;

  /** By location, how far below the point its arrows end; NaN if it is not drawn. */
  private final double[] below;

  private @Nullable Message nearest;
  private double distance = Double.POSITIVE_INFINITY;

  private NearestMessage(Source source, Pointer pointer) {
    this.source = source;
    this.pointer = pointer;
    below = new double[source.definitions().locations().size()];
    Arrays.setAll(
        below, location -> pointer.rows().getOrDefault(location, Double.NaN) - pointer.y());
  }

  static Optional<Message> to(Source source, Pointer pointer) {
    return Cores.inShares(
            pointer.rows().size(),
            (share, shares) -> {
              NearestMessage search = new NearestMessage(source, pointer);
              source.forEachPair(
                  (sender, receiver) -> sender % shares == share && search.passes(sender, receiver),
                  search::add);
              return search;
            })
        .stream()
        .filter(search -> search.distance <= pointer.reach())
        .min(Comparator.comparingDouble(search -> search.distance))
        .flatMap(search -> Optional.ofNullable(search.nearest));
  }

  private boolean passes(int sender, int receiver) {
    return Math.min(below[sender], below[receiver]) <= pointer.reach()
        && Math.max(below[sender], below[receiver]) >= -pointer.reach();
  }

  private void add(MessagePair pair) {
    long reach = (long) Math.ceil(Math.min(pointer.reach(), distance) * pointer.nanosPerPixel());
    pair.scan(
        source.window(
            source.instant(pair, pointer.nanos() - reach),
            MessagePair.Instant.ALWAYS,
            source.instant(pair, pointer.nanos() + reach + 1)),
        stored -> {
          Message message = source.message(pair, stored);
          double away = distance(message);
          if (away < distance) {
            distance = away;
            nearest = message;
          }
          return true;
        });
  }

  private double distance(Message message) {
    double x = (message.sendNanos() - pointer.nanos()) / pointer.nanosPerPixel();
    double y = below[message.sender()];
    double dx = (message.receiveNanos() - message.sendNanos()) / pointer.nanosPerPixel();
    double dy = below[message.receiver()] - y;
    double squared = dx * dx + dy * dy;
    double part = squared == 0 ? 0 : Math.clamp(-(x * dx + y * dy) / squared, 0, 1);
    return Math.hypot(x + part * dx, y + part * dy);
  }
}
