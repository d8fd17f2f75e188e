package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.TimelineRow;
import io.rankline.analysis.Trace;
import io.rankline.render.Plot;
import io.rankline.render.Rows;
import io.rankline.tmf.ui.common.Sheet;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a frame shows, as a table. It is made row by row while it is written. */
final class SpanSheet {
  private static final List<String> COLUMNS =
      List.of("location", "name", "depth", "start_seconds", "end_seconds", "region", "exact");

  private SpanSheet() {}

  static Sheet of(Frame frame) {
    Iterable<List<@Nullable Object>> rows =
        () ->
            frame.plot().rows().bands().stream()
                .flatMap(
                    band -> band.locations().stream().map(location -> Map.entry(band, location)))
                .toList()
                .stream()
                .flatMap(row -> spans(frame, row.getKey(), row.getValue()))
                .iterator();
    return new Sheet(COLUMNS, rows);
  }

  private static Stream<List<@Nullable Object>> spans(Frame frame, Rows.Band band, int location) {
    Plot plot = frame.plot();
    int depth = band.level() == Trace.INNERMOST ? frame.scene().depth() : band.level();
    TimelineRow row =
        band.lens(frame.scene().trace().cutAtDepth(depth))
            .timeline(plot.on(List.of(location)), plot.box().width())
            .get(0);
    return IntStream.range(0, row.size())
        .filter(span -> row.region(span) != Trace.NO_REGION)
        .mapToObj(span ->
            Arrays.<@Nullable Object>asList(
                location,
                plot.look().locationName(location),
                depth == Trace.INNERMOST ? null : depth,
                row.startNanos(span) / 1e9,
                row.endNanos(span) / 1e9,
                plot.look().regionName(row.region(span)),
                row.isExact(span)));
  }
}
