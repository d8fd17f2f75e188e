package io.rankline.formats.json;

import io.rankline.formats.output.ByteOutput;
import io.rankline.formats.output.Omissions;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.TraceContent;
import io.rankline.model.TraceWriter;
import java.io.IOException;
import java.nio.file.Path;

/** Writes Trace Event JSON: a rank is a process, and each of its locations a thread. */
public final class JsonWriter implements TraceWriter {
  @Override
  public String id() {
    return "json";
  }

  @Override
  public Losses write(TraceContent content, Path file) throws IOException {
    Losses losses = Omissions.of(content, Loss.Kind.SOURCE_LINES, Loss.Kind.COLORS);
    try (ByteOutput out = new ByteOutput(file)) {
      out.text("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[");
      new JsonEvents(content, out, losses).write();
      out.text("\n]}\n");
    }
    return losses;
  }
}
