package io.rankline.store.layout;

import io.rankline.model.CallingContext;
import io.rankline.model.Communicator;
import io.rankline.model.Counter;
import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.EventType;
import io.rankline.model.Location;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import io.rankline.model.SourceLocation;
import io.rankline.model.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The layout of a trace's definitions in a file. */
public final class DefinitionsCoder {
  private static final Location LOCATION =
      new Location(0, "", "", "", Location.Kind.THREAD, 0, 0, 0, true);
  private static final Region REGION = new Region(0, "", "", RegionKind.IDLE, null, 0, "");
  private static final Counter COUNTER =
      new Counter(0, "", "", false, Counter.Scope.POINT, ValueType.SIGNED, 0);
  private static final Communicator COMMUNICATOR = new Communicator(0, "", List.of(), List.of());
  private static final EventType EVENT_TYPE = EventKind.OTHER.standardType();

  private static final List<Object> ADDITIONS =
      List.of("", LOCATION, REGION, COUNTER, COMMUNICATOR, EVENT_TYPE);

  private final Coder coder;

  /** Writes or reads as the coder does. */
  public DefinitionsCoder(Coder coder) {
    this.coder = coder;
  }

  /** Codes what a reader can add while it reads: a label, or one definition. */
  public Object addition(Object given) {
    int kind =
        coder.index(ADDITIONS.stream().map(Object::getClass).toList().indexOf(given.getClass()));
    Object value = ADDITIONS.get(kind).getClass().isInstance(given) ? given : ADDITIONS.get(kind);
    return switch (value) {
      case Location location -> location(location);
      case Region region -> region(region);
      case Counter counter -> counter(counter);
      case Communicator communicator -> communicator(communicator);
      case EventType type -> eventType(type);
      default -> coder.text((String) value);
    };
  }

  Definitions definitions(Definitions d) {
    return new Definitions(
        coder.text(d.format()),
        coder.number(d.ticksPerSecond()),
        coder.list(d.locations(), LOCATION, this::location),
        coder.list(d.regions(), REGION, this::region),
        coder.list(d.counters(), COUNTER, this::counter),
        coder.list(d.communicators(), COMMUNICATOR, this::communicator),
        coder.list(d.contexts(), new CallingContext(0, 0, 0, null), this::context),
        coder.list(d.eventTypes(), EVENT_TYPE, this::eventType),
        coder.list(d.labels(), "", coder::text),
        Set.copyOf(
            coder.list(List.copyOf(d.unrecorded()), Definitions.Unrecorded.CALLS, coder::constant)),
        coder.map(d.properties(), Map.entry("", ""), coder::text, coder::text));
  }

  private Location location(Location l) {
    return new Location(
        coder.number(l.id()),
        coder.text(l.name()),
        coder.text(l.process()),
        coder.text(l.node()),
        coder.constant(l.kind()),
        coder.index(l.rank()),
        coder.index(l.thread()),
        coder.index(l.endpoint()),
        coder.flag(l.declared()));
  }

  private Region region(Region r) {
    return new Region(
        coder.number(r.id()),
        coder.text(r.name()),
        coder.text(r.group()),
        coder.constant(r.kind()),
        source(r.source()),
        coder.index(r.color()),
        coder.text(r.style()));
  }

  private @Nullable SourceLocation source(@Nullable SourceLocation source) {
    SourceLocation s = source != null ? source : new SourceLocation("", 0);
    return coder.flag(source != null)
        ? new SourceLocation(coder.text(s.file()), coder.index(s.line()))
        : null;
  }

  private Counter counter(Counter c) {
    return new Counter(
        coder.number(c.id()),
        coder.text(c.name()),
        coder.text(c.unit()),
        coder.flag(c.accumulates()),
        coder.constant(c.scope()),
        coder.constant(c.type()),
        coder.real(c.scale()));
  }

  private Communicator communicator(Communicator c) {
    return new Communicator(
        coder.number(c.id()),
        coder.text(c.name()),
        coder.indices(c.members()),
        coder.indices(c.remoteMembers()));
  }

  private CallingContext context(CallingContext c) {
    return new CallingContext(
        coder.number(c.id()), coder.index(c.parent()), coder.index(c.region()), source(c.source()));
  }

  private EventType eventType(EventType t) {
    return new EventType(
        coder.text(t.name()),
        coder.constant(t.kind()),
        coder.list(t.fields(), new EventType.Field("", ValueType.NUMBER), this::field),
        coder.index(t.color()));
  }

  private EventType.Field field(EventType.Field f) {
    return new EventType.Field(coder.text(f.name()), coder.constant(f.type()));
  }
}
