package io.rankline.formats.hpctoolkit;

import io.rankline.model.TraceFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files of a database or of a measurement, told apart by their first bytes. */
enum FileKind {
  META("HPCTOOLKITmeta"),
  PROFILES("HPCTOOLKITprof"),
  TRACES("HPCTOOLKITtrce"),
  METRICS("HPCTOOLKITctxt"),
  EARLY_PROFILES("HPCPROF-profdb__"),
  EARLY_TRACES("HPCPROF-tracedb_"),
  RUN_TRACE("HPCRUN-trace______"),
  RUN_PROFILE("HPCRUN-profile____"),
  EXPERIMENT(""),
  MERGED(""),
  FOREIGN("");

  private static final int MERGED_FLAGS = 3;

  private final String magic;

  FileKind(String magic) {
    this.magic = magic;
  }

  static FileKind of(byte[] head) {
    String start = new String(head, StandardCharsets.ISO_8859_1);
    for (FileKind kind : values()) {
      if (!kind.magic.isEmpty() && start.startsWith(kind.magic)) {
        return kind;
      }
    }
    if (start.matches(
        "(?s)(\357\273\277)?\\s*(<\\?xml[^>]*>)?\\s*<(!DOCTYPE\\s+)?HPCToolkitExperiment.*")) {
      return EXPERIMENT;
    }
    return isMerged(ByteBuffer.wrap(head)) ? MERGED : FOREIGN;
  }

  /** The kind of a file; {@link #FOREIGN} if there is none. */
  static FileKind of(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return FOREIGN;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return of(in.readNBytes(TraceFormat.HEAD_BYTES));
    }
  }

  /** A merged file has no magic, but its first timeline follows its index. */
  private static boolean isMerged(ByteBuffer head) {
    return head.limit() >= RunFiles.INDEX + RunFiles.INDEX_ENTRY_BYTES
        && (head.getInt(0) & ~MERGED_FLAGS) == 0
        && head.getInt(4) > 0
        && head.getLong(16) == RunFiles.INDEX + (long) RunFiles.INDEX_ENTRY_BYTES * head.getInt(4);
  }
}
