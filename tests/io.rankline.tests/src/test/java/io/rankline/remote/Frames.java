package io.rankline.remote;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.model.TraceException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;

/** Lets the fuzzer reach the reader of the protocol's messages, without a process for each. */
public final class Frames {
  private static final Gson WIRE = Wire.gson(Path::toString, Path::of);

  /** The text of a message that carries a value of some type. */
  public record Sample(Class<?> type, String text) {}

  private Frames() {}

  /** A request, and the answers whose types have an encoding of their own. */
  public static List<Sample> samples(Trace trace) {
    Selection all = trace.everything();
    Protocol.Step step = new Protocol.Step("cutAtDepth(int)", new JsonArray());
    return Stream.of(
            new Protocol.Request(
                1, List.of(new Protocol.Slot(0, Optional.of(step))), new JsonArray()),
            new Protocol.Opened(trace.info(), trace.definitions(), trace.extent()),
            trace.thumbnail(all, 20, 2),
            trace.timeline(all, 20).get(0),
            trace.arrows(all, 4))
        .map(value ->
            new Sample(
                value.getClass(),
                "{\"id\":\"1\",\"method\":\"m\",\"params\":" + WIRE.toJson(value) + "}"))
        .toList();
  }

  /** Frames the text in a file, and reads it as a message with a value of a type. */
  public static void read(Path file, Class<?> type) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream deflating = new DeflaterOutputStream(packed)) {
      Files.copy(file, deflating);
    }
    byte[] frame =
        ByteBuffer.allocate(Integer.BYTES + packed.size())
            .putInt(packed.size())
            .put(packed.toByteArray())
            .array();
    try {
      new Channel(
              new ByteArrayInputStream(frame), OutputStream.nullOutputStream(), WIRE, type, 1 << 24)
          .read();
    } catch (IOException refused) {
      throw TraceException.from(file, refused);
    }
  }
}
