package io.rankline.tmf.core;

import io.rankline.analysis.Event;
import io.rankline.analysis.Trace;
import io.rankline.model.Definitions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.eclipse.tracecompass.tmf.core.event.ITmfEvent;
import org.eclipse.tracecompass.tmf.core.event.ITmfEventField;
import org.eclipse.tracecompass.tmf.core.event.ITmfEventType;
import org.eclipse.tracecompass.tmf.core.event.TmfEvent;
import org.eclipse.tracecompass.tmf.core.event.TmfEventField;
import org.eclipse.tracecompass.tmf.core.event.aspect.ITmfEventAspect;
import org.eclipse.tracecompass.tmf.core.event.aspect.TmfBaseAspects;
import org.eclipse.tracecompass.tmf.core.timestamp.ITmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfContext;
import org.jspecify.annotations.Nullable;

/** One timed record, as a row of the events table. */
public final class RanklineEvent extends TmfEvent {
  static final List<ITmfEventAspect<?>> COLUMNS =
      List.of(
          TmfBaseAspects.getTimestampAspect(),
          new Column("Location", "The process, thread or GPU stream", RanklineEvent::location),
          TmfBaseAspects.getEventTypeAspect(),
          new Column("Region", "The region that is entered, left or open", RanklineEvent::region),
          TmfBaseAspects.getContentsAspect());

  private final String location;
  private final String region;

  /** For Trace Compass, which makes an empty event to learn its class. */
  public RanklineEvent() {
    super(null, ITmfContext.UNKNOWN_RANK, null, null, null);
    location = "";
    region = "";
  }

  RanklineEvent(
      RanklineTrace trace,
      ITmfTimestamp time,
      ITmfEventType type,
      Event event,
      Definitions definitions) {
    super(trace, event.index(), time, type, contentOf(event));
    location = definitions.locations().get(event.location()).label();
    region =
        event.region() == Trace.NO_REGION ? "" : definitions.regions().get(event.region()).name();
  }

  private static ITmfEventField contentOf(Event event) {
    Map<String, ITmfEventField> fields = new LinkedHashMap<>();
    for (Event.Field field : event.fields()) {
      // Trace Compass refuses two fields of one name.
      String name = field.name();
      for (int copy = 2; fields.containsKey(name); copy++) {
        name = field.name() + " (" + copy + ")";
      }
      fields.put(name, new TmfEventField(name, field.value(), null));
    }
    return new TmfEventField(
        ITmfEventField.ROOT_FIELD_ID, null, fields.values().toArray(new ITmfEventField[0]));
  }

  /** The label of the location that recorded it. */
  public String location() {
    return location;
  }

  /** The region that it enters or leaves, or else the innermost open one; may be empty. */
  public String region() {
    return region;
  }

  private record Column(String name, String help, Function<RanklineEvent, String> value)
      implements ITmfEventAspect<String> {
    @Override
    public String getName() {
      return name;
    }

    @Override
    public String getHelpText() {
      return help;
    }

    @Override
    public @Nullable String resolve(ITmfEvent event) {
      return event instanceof RanklineEvent ours ? value.apply(ours) : null;
    }
  }
}
