package io.rankline.cli;

import io.rankline.analysis.Event;
import io.rankline.analysis.Hidden;
import io.rankline.analysis.Trace;
import io.rankline.cli.Column.Type;
import io.rankline.model.Definitions;
import io.rankline.model.EventType;
import io.rankline.model.Location;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.cli.Option;

/** Lists events. */
final class EventsCommand extends QueryCommand {
  private static final int DEFAULT_LIMIT = 1000;

  /** The fields of an event: an object in JSON, and words elsewhere. */
  record Fields(List<Event.Field> fields) {
    @Override
    public String toString() {
      return fields.stream()
          .map(field -> field.name() + "=" + field.value())
          .collect(Collectors.joining(", "));
    }
  }

  @Override
  public String name() {
    return "events";
  }

  @Override
  public String summary() {
    return "List the events in the order of time";
  }

  @Override
  public String details() {
    return """
    An event's region is the one that it enters or leaves, or else the innermost.

    Examples:
      rankline events run/traces.otf2 --limit 20
      rankline events run --from 2 --to 2001ms --ranks 7
      rankline events run --type Send --type Receive --csv > ends.csv
    """;
  }

  @Override
  List<Option> ownOptions() {
    return List.of(
        Arguments.valued("type", "NAME", "only events of this type; may be repeated"),
        Arguments.valued("limit", "N", "list the first N (" + DEFAULT_LIMIT + ")"));
  }

  @Override
  Query query(Arguments arguments, Console console) throws UsageException {
    int limit = arguments.number("limit", MOST_ROWS).orElse(DEFAULT_LIMIT);
    return (result, view) -> {
      Definitions definitions = view.trace().definitions();
      List<String> types = definitions.eventTypes().stream().map(EventType::name).toList();
      Set<Integer> others = Names.chosen("--type", List.of(), types);
      others.removeAll(Names.chosen("--type", arguments.values("type"), types));
      Trace trace = view.trace().hiding(new Hidden(view.hiddenRegions(), others, Set.of()));
      Table table =
          new Table(
              "events",
              new Column("time_s", "Time", Type.INSTANT),
              new Column("rank", "", Type.NUMBER),
              new Column("location", "Location", Type.TEXT),
              new Column("type", "Type", Type.TEXT),
              new Column("region", "", Type.TEXT),
              new Column("fields", "", Type.TEXT),
              new Column("", "Region and fields", Type.TEXT));
      for (Event event :
          limited(trace.events(view.selection(), limit + 1), limit, result, console)) {
        Location location = definitions.locations().get(event.location());
        String region =
            event.region() == Trace.NO_REGION
                ? ""
                : definitions.regions().get(event.region()).name();
        Fields fields = new Fields(event.fields());
        table.add(
            event.nanos() / 1e9,
            location.rank(),
            location.label(),
            types.get(event.type()),
            region,
            fields,
            (region + "  " + fields).strip());
      }
      result.mainTable(table);
    };
  }
}
