package io.rankline.formats.alog;

import io.rankline.formats.output.ByteOutput;
import io.rankline.formats.output.Omissions;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.TraceContent;
import io.rankline.model.TraceWriter;
import java.io.IOException;
import java.nio.file.Path;

/** Writes ALOG as both Upshot and Nupshot read it. Each location becomes a process. */
public final class AlogWriter implements TraceWriter {
  @Override
  public String id() {
    return "alog";
  }

  @Override
  public Losses write(TraceContent content, Path file) throws IOException {
    Losses losses =
        Omissions.of(
            content,
            Loss.Kind.THREADS,
            Loss.Kind.COMMUNICATORS,
            Loss.Kind.HOSTS,
            Loss.Kind.GROUPS,
            Loss.Kind.SOURCE_LINES);
    losses.add(Loss.Kind.COLORS, Omissions.eventColors(content));
    try (ByteOutput out = new ByteOutput(file)) {
      AlogHeader header = new AlogHeader(content, out, losses);
      new AlogEvents(content, header, out, losses).write();
    }
    return losses;
  }
}
