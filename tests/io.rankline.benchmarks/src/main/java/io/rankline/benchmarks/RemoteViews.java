package io.rankline.benchmarks;

import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.analysis.settings.RemoteHosts;
import io.rankline.model.Progress;
import io.rankline.model.RemotePath;
import io.rankline.remote.RemoteTrace;
import io.rankline.remote.Ssh;
import io.rankline.render.PictureFormat;
import io.rankline.render.TimelinePicture;
import io.rankline.render.Units;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a full view of a remote trace costs. A pipe stands in for ssh, which changes no byte. */
final class RemoteViews {
  private static final int WIDTH = 2000;
  private static final int HEIGHT = 1000;
  private static final int MOST_BYTES = 1_000_000;
  private static final int MOST_ROUND_TRIPS = 2;
  private static final int DEEPEST_ZOOM = 4096;

  private RemoteViews() {}

  static void run(Bench bench) throws IOException {
    Report.table("The dearest view of 2,000 by 1,000 pixels, at any zoom", "measured", "allowed");
    Workload standard = Workload.standard(Format.OTF2);
    for (int ranks : new int[] {64, 800, 4096}) {
      for (long events : new long[] {standard.events() / 10, standard.events()}) {
        Workload workload = standard.withRanks(ranks).withEvents(events);
        Bench.Generated trace = bench.generate(workload);
        RemoteTrace.Cost most = dearestView(bench, trace.file());
        String name = ranks + " ranks, " + Units.count(trace.events(), "event");
        report(name + ": bytes", most.bytes(), MOST_BYTES);
        report(name + ": round trips", most.roundTrips(), MOST_ROUND_TRIPS);
      }
    }
  }

  private static void report(String name, long measured, long most) {
    Report.ratio(name, Units.count(measured), Units.count(most), (double) measured / most, 1);
  }

  private static RemoteTrace.Cost dearestView(Bench bench, Path file) throws IOException {
    Ssh pipe =
        new Ssh(
            List.of("sh", "-c", "for last; do :; done; exec sh -c \"$last\""),
            Map.of("RANKLINE_CACHE", bench.emptyCache().toString()),
            Optional.of(bench.root().resolve("rankline").toString()),
            new RemoteHosts(bench.work()),
            _ -> {});
    RemotePath address = new RemotePath("", "pipe", 0, file.toString());
    try (RemoteTrace remote = RemoteTrace.open(address, pipe, Progress.NONE)) {
      Trace trace = remote.queries();
      Selection all = trace.everything();
      long roundTrips = 0;
      long bytes = 0;
      for (int zoom = 1; zoom <= DEEPEST_ZOOM; zoom *= 4) {
        long from = all.border((zoom - 1) / 2.0, zoom);
        RemoteTrace.Cost before = remote.cost();
        new TimelinePicture(trace, all.between(from, all.border((zoom + 1) / 2.0, zoom)))
            .write(OutputStream.nullOutputStream(), PictureFormat.PNG, WIDTH, HEIGHT);
        roundTrips = Math.max(roundTrips, remote.cost().roundTrips() - before.roundTrips());
        bytes = Math.max(bytes, remote.cost().bytes() - before.bytes());
      }
      return new RemoteTrace.Cost(roundTrips, bytes);
    }
  }
}
