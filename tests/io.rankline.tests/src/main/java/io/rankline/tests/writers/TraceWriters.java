package io.rankline.tests.writers;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** The writers of all formats. */
public final class TraceWriters {
  private TraceWriters() {}

  /** Each format in its usual form. */
  public static List<TraceWriter> usual() {
    return List.of(
        new Otf2Writer(ByteOrder.LITTLE_ENDIAN, 1 << 20, false),
        new OtfWriter(OtfWriter.Form.SHORT, 1),
        new AlogWriter(0),
        new OldPiclWriter(),
        new NewPiclWriter(),
        new ClogWriter(1 << 16),
        new Clog2Writer(Clog2File.CURRENT, ByteOrder.BIG_ENDIAN, 1 << 16),
        new SlogWriter(9, false),
        new Slog2Writer(6, 2000),
        new HpcWriter(HpcWriter.Layout.V4));
  }

  /** The usual forms, and all others. */
  public static List<TraceWriter> all() {
    List<TraceWriter> all = new ArrayList<>(usual());
    all.add(new Otf2Writer(ByteOrder.LITTLE_ENDIAN, 1 << 11, true));
    all.add(new Otf2Writer(ByteOrder.BIG_ENDIAN, 1 << 11, true));
    all.add(new OtfWriter(OtfWriter.Form.LONG, 2));
    all.add(new OtfWriter(OtfWriter.Form.ZLIB, 1));
    all.add(new AlogWriter(65_535));
    all.add(new ClogWriter(1 << 10));
    all.add(new Clog2Writer(Clog2File.CURRENT, ByteOrder.LITTLE_ENDIAN, 1 << 12));
    all.add(new Clog2Writer("CLOG-02.30", ByteOrder.BIG_ENDIAN, 1 << 12));
    all.add(new Clog2Writer("CLOG-02.20", ByteOrder.BIG_ENDIAN, 1 << 12));
    all.add(new SlogWriter(9, true));
    all.add(new SlogWriter(7, false));
    all.add(new Slog2Writer(0, 20));
    all.add(new Slog2Writer(5, 20));
    all.add(new HpcWriter(HpcWriter.Layout.EARLY));
    all.add(new HpcWriter(HpcWriter.Layout.MERGED));
    all.add(new HpcWriter(HpcWriter.Layout.UNMERGED));
    return all;
  }
}
