package io.rankline.benchmarks;

import io.rankline.analysis.Comparison;
import io.rankline.analysis.Conversion;
import io.rankline.analysis.Hidden;
import io.rankline.analysis.MessageScope;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Subject;
import io.rankline.analysis.Trace;
import io.rankline.model.Progress;
import io.rankline.render.PictureFormat;
import io.rankline.render.ThumbnailPicture;
import io.rankline.render.TimelinePicture;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a user does with a whole trace, as each interface offers it.
 *
 * @param command its words; TRACE stands for the trace, and OUT for an empty folder
 * @param call null where the library does not offer it
 * @param inWorkbench the name of WorkbenchBenchmark's figure; empty if there is none
 */
record Feature(String name, Start start, String command, @Nullable Call call, String inWorkbench) {

  /** What the cache holds beforehand. */
  enum Start {
    NOTHING,
    INDEX,
    /** Also what earlier runs of the feature have left. */
    ALL
  }

  interface Call {
    void on(Trace trace, Selection all, Path out) throws IOException;
  }

  private static final String CALL = "MPI_Allreduce";

  static List<Feature> all() {
    List<Feature> all = new ArrayList<>();
    all.add(
        new Feature("open, with no index", Start.NOTHING, "index TRACE", (_, _, _) -> {}, "open"));
    all.add(
        new Feature(
            "diagnose, first time", Start.INDEX, "diagnose TRACE", Feature::diagnose, "diagnosis"));
    all.add(warm("diagnose again", "diagnose TRACE", Feature::diagnose, ""));
    all.add(warm("summary", "info TRACE", (t, s, _) -> t.counts(s), ""));
    all.add(
        warm(
            "timeline",
            "render TRACE -o OUT/t.png",
            (t, s, _) -> draw(t, s, Trace.INNERMOST),
            "Timeline"));
    all.add(
        warm(
            "timeline at depth 2",
            "render TRACE -o OUT/t.png --depth 2",
            (t, s, _) -> draw(t, s, 2),
            ""));
    all.add(
        warm(
            "thumbnail",
            "thumbnail TRACE -o OUT/t.png",
            (t, s, _) ->
                ThumbnailPicture.of(t, s, 1024, OptionalInt.empty())
                    .write(OutputStream.nullOutputStream()),
            ""));
    all.add(
        warm(
            "OTFAUX rows",
            "thumbnail TRACE -o OUT/t.thumb",
            (t, s, _) -> t.thumbnailRows(s, 1024),
            ""));
    all.add(warm("sampling", "", (t, s, _) -> t.sample(s, 1600), ""));
    all.add(warm("profile", "profile TRACE", (t, s, _) -> t.balance(s), "Profile"));
    all.add(
        warm(
            "profile by rank",
            "profile TRACE --by rank",
            (t, s, _) -> t.profileByRank(s, Subject.ALL),
            ""));
    all.add(
        warm(
            "profile, a region hidden",
            "profile TRACE --hide-region " + CALL,
            (t, s, _) -> t.hiding(Hidden.regions(Set.of(region(t)))).balance(s),
            ""));
    all.add(
        warm(
            "durations",
            "profile TRACE --by duration --region " + CALL,
            (t, s, _) -> t.durations(region(t), s, 20),
            "Durations"));
    all.add(warm("call tree", "calltree TRACE", (t, s, _) -> t.callTree(s, 1000), "Call Tree"));
    all.add(
        warm(
            "message matrix",
            "messages TRACE",
            (t, s, _) -> t.messageMatrix(MessageScope.touching(s), 1024),
            "Messages"));
    all.add(
        warm(
            "message sizes",
            "messages TRACE --sizes",
            (t, s, _) -> t.messageSizes(MessageScope.touching(s)),
            ""));
    all.add(warm("counters", "counters TRACE", (t, s, _) -> t.counterSummaries(0, s), "Counters"));
    all.add(
        warm(
            "100,000 events",
            "events TRACE --limit 100000 --csv",
            (t, s, _) -> t.events(s, 100_000),
            ""));
    all.add(warm("compare", "compare TRACE TRACE", (t, _, _) -> Comparison.of(t, t), ""));
    all.add(warm("report", "report TRACE -o OUT/t.html", null, ""));
    for (String format : Conversion.formats()) {
      all.add(
          warm(
              "convert to " + format,
              "convert TRACE OUT/t." + format,
              (t, _, o) -> t.convert(Conversion.to(o.resolve("t." + format)), Progress.NONE),
              ""));
    }
    return all;
  }

  private static Feature warm(
      String name, String command, @Nullable Call call, String inWorkbench) {
    return new Feature(name, Start.ALL, command, call, inWorkbench);
  }

  private static int region(Trace trace) {
    return IntStream.range(0, trace.definitions().regions().size())
        .filter(region -> trace.definitions().regions().get(region).name().equals(CALL))
        .findAny()
        .orElseThrow();
  }

  private static void diagnose(Trace recorded, Selection all, Path out) {
    Trace trace = recorded.repaired();
    trace.diagnose(all);
    trace.rankGroups(all);
  }

  private static void draw(Trace trace, Selection all, int depth) throws IOException {
    TimelinePicture picture = new TimelinePicture(trace, all, depth);
    picture.write(
        OutputStream.nullOutputStream(), PictureFormat.PNG, 1600, picture.naturalHeight());
  }
}
