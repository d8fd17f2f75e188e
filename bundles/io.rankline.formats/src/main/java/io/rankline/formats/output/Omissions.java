package io.rankline.formats.output;

import io.rankline.model.Definitions;
import io.rankline.model.EventType;
import io.rankline.model.Location;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.Region;
import io.rankline.model.TraceContent;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Counts the definitions of kinds that a format has no place for. */
public final class Omissions {
  private Omissions() {}

  /** What is lost of some definitions, by each of these kinds. */
  public static Losses of(TraceContent content, Loss.Kind... kinds) {
    Losses losses = new Losses();
    for (Loss.Kind kind : kinds) {
      losses.add(kind, count(content, kind));
    }
    return losses;
  }

  private static long count(TraceContent content, Loss.Kind kind) {
    Definitions all = content.definitions();
    Stream<Region> regions = all.regions().stream();
    Stream<Location> locations = all.locations().stream();
    return switch (kind) {
      case COLORS ->
          regions.filter(region -> region.color() != Definitions.NO_COLOR).count()
              + eventColors(content);
      case SOURCE_LINES -> regions.filter(region -> region.source() != null).count();
      case GROUPS ->
          regions
              .filter(region -> !region.group().equals(region.kind().label()))
              .map(Region::group)
              .distinct()
              .count();
      case THREADS -> locations.filter(location -> location.thread() > 0).count();
      case LOCATION_NAMES ->
          locations
              .filter(row ->
                  !row.process().matches("(Rank|Process|MPI Rank) " + row.rank())
                      || row.thread() > 0)
              .count();
      case HOSTS ->
          locations.map(Location::node).filter(node -> !node.isEmpty()).distinct().count();
      case COMMUNICATORS -> all.communicators().size();
      default -> throw new IllegalArgumentException(kind + " is no kind of definition");
    };
  }

  /** The number of types of event that occur and have a colour. */
  public static long eventColors(TraceContent content) {
    List<EventType> types = content.definitions().eventTypes();
    return IntStream.range(0, types.size())
        .filter(type -> content.holds(type) && types.get(type).color() != Definitions.NO_COLOR)
        .count();
  }
}
