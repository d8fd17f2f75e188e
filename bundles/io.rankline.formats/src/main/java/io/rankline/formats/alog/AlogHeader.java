package io.rankline.formats.alog;

import io.rankline.formats.color.StateStyles;
import io.rankline.formats.output.ByteOutput;
import io.rankline.formats.output.Names;
import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.EventType;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.Region;
import io.rankline.model.TraceContent;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the header records of an ALOG file, and knows the numbers that they give to types. */
final class AlogHeader {
  /** Nupshot keeps no more of a comment. */
  static final int COMMENT_BYTES = 99;

  /** In place of a type's number: its records are not written. */
  static final int NONE = 0;

  private static final int TASK_COUNT = -4;
  private static final int TYPE_COUNT = -5;
  private static final int CYCLE_COUNT = -8;

  /** The other kinds would bury a picture under their marks. */
  private static final Set<EventKind> LONE_EVENTS =
      EnumSet.of(EventKind.MARKER, EventKind.IO, EventKind.OTHER, EventKind.PUT, EventKind.GET);

  private final ByteOutput out;
  private final long totalsOffset;
  private final int[] startTypes;
  private final int[] eventTypes;
  private int types;

  AlogHeader(TraceContent content, ByteOutput out, Losses losses) {
    this.out = out;
    Definitions definitions = content.definitions();
    startTypes = new int[definitions.regions().size()];
    eventTypes = new int[definitions.eventTypes().size()];
    line(AlogLines.CREATOR, 0, 0, 0, "Rankline");
    line(AlogLines.PROCESS_COUNT, 0, 0, definitions.locations().size(), "");
    line(TASK_COUNT, 0, 0, 1, "");
    totalsOffset = out.offset();
    out.put(totals(0, 0, 0));
    line(CYCLE_COUNT, 0, 0, 1, "");
    line(AlogLines.ROLLOVER, 0, 0, 0, "");
    defineStates(definitions.regions(), losses);
    defineEvents(content, losses);
    for (int process = 0; process < definitions.locations().size(); process++) {
      String name = definitions.locations().get(process).label();
      String fitted = Names.cut(Names.oneLine(name), COMMENT_BYTES);
      losses.add(Loss.Kind.NAMES, fitted.equals(name) ? 0 : 1);
      line(AlogLines.PROCESS_NAME, process, 0, 0, fitted);
    }
  }

  private void defineStates(List<Region> regions, Losses losses) {
    Names names = new Names(losses);
    StateStyles styles = new StateStyles();
    Map<String, Integer> byName = new HashMap<>();
    for (int i = 0; i < regions.size(); i++) {
      Region region = regions.get(i);
      if (byName.putIfAbsent(region.name(), types + 1) == null) {
        String style = styles.toWrite(region);
        String name = names.fit(region.name(), COMMENT_BYTES - style.length() - 1);
        line(AlogLines.STATE, 0, types + 1, types + 2, style + " " + name);
        types += 2;
      }
      startTypes[i] = Objects.requireNonNull(byName.get(region.name()));
    }
  }

  private void defineEvents(TraceContent content, Losses losses) {
    Names names = new Names(losses);
    for (int i = 0; i < eventTypes.length; i++) {
      EventType type = content.definitions().eventTypes().get(i);
      if (content.holds(i) && LONE_EVENTS.contains(type.kind())) {
        eventTypes[i] = ++types;
        line(AlogLines.EVENT_NAME, 0, 0, types, names.fit(type.name(), COMMENT_BYTES));
      }
    }
  }

  private void line(int type, int process, int task, int data, String comment) {
    out.text((type + " " + process + " " + task + " " + data + " 0 0 " + comment).strip() + "\n");
  }

  /** Trailing blanks give these lines one length, so that they can be filled in at the end. */
  private byte[] totals(long events, long first, long last) {
    return Stream.of(
            AlogLines.EVENT_COUNT + " 0 0 " + events + " 0 0",
            TYPE_COUNT + " 0 0 " + types + " 0 0",
            AlogLines.START_TIME + " 0 0 0 0 " + first,
            AlogLines.END_TIME + " 0 0 0 0 " + last)
        .map(line -> String.format(Locale.ROOT, "%-32s", line) + "\n")
        .collect(Collectors.joining())
        .getBytes(StandardCharsets.US_ASCII);
  }

  /** Fills in the number of event lines, and the times of the first and last. */
  void finish(long events, long firstMicros, long lastMicros) {
    // Upshot divides by the length of the run.
    out.patch(totalsOffset, totals(events, firstMicros, Math.max(lastMicros, firstMicros + 1)));
  }

  /** The type that begins a region. The next ends it. */
  int startType(int region) {
    return startTypes[region];
  }

  /** The number of a lone event's type, or {@link #NONE}. */
  int eventType(int index) {
    return eventTypes[index];
  }
}
