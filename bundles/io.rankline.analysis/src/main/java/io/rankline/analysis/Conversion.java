package io.rankline.analysis;

import io.rankline.analysis.settings.LegendEdits;
import io.rankline.analysis.settings.LegendKey;
import io.rankline.formats.Writers;
import io.rankline.model.Loss;
import io.rankline.model.TraceException;
import io.rankline.model.TraceWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What {@link Trace#convert} is to write. Begin with {@link #to}; each change gives a new object.
 *
 * @param output the main file, whose ending names the format
 * @param cut the part to write, or empty for all. Calls that are open at its bounds stay whole.
 * @param edits their names and colours are written. What they hide is written too.
 * @param replaces whether a trace that exists at the output is replaced
 * @param details the changes that a {@link Logfile} can make beyond the legend's
 */
public record Conversion(
    Path output, Optional<Selection> cut, LegendEdits edits, boolean replaces, Details details) {
  /**
   * Changes for which the legend has no place.
   *
   * @param colorNames what to call the colours of regions, in formats that name them
   * @param bitmaps the stipples of regions, in formats that have them
   * @param tags the tag to write for a recorded one
   */
  public record Details(
      Map<LegendKey, String> colorNames, Map<LegendKey, String> bitmaps, Map<Long, Long> tags) {
    /** All as recorded. */
    public static final Details NONE = new Details(Map.of(), Map.of(), Map.of());

    /** Keeps copies of the maps. */
    public Details {
      colorNames = Map.copyOf(colorNames);
      bitmaps = Map.copyOf(bitmaps);
      tags = Map.copyOf(tags);
    }
  }

  /**
   * What a conversion has done.
   *
   * @param bytes the size of all files
   * @param losses what the new trace lacks or holds in another form, the gravest first
   */
  public record Result(Path output, String format, long bytes, List<Loss> losses) {}

  /** Refuses an output whose ending names no format. */
  public Conversion {
    if (Writers.of(output).isEmpty()) {
      throw new IllegalArgumentException(
          "the output must end in one of ." + String.join(", .", formats()) + ", unlike " + output);
    }
  }

  /** The ids of the formats that can be written. Each is the ending of its files, after a dot. */
  public static List<String> formats() {
    return Writers.ALL.stream().map(TraceWriter::id).toList();
  }

  /** All of a trace, without edits, to a file that must not exist yet. */
  public static Conversion to(Path output) {
    return new Conversion(output, Optional.empty(), LegendEdits.NONE, false, Details.NONE);
  }

  /** Only a range of time on some locations. */
  public Conversion cutTo(Selection selection) {
    return new Conversion(output, Optional.of(selection), edits, replaces, details);
  }

  /** With other names and colours. */
  public Conversion with(LegendEdits others) {
    return new Conversion(output, cut, others, replaces, details);
  }

  /** With or without leave to replace an existing output. The input is never replaced. */
  public Conversion replacing(boolean allowed) {
    return new Conversion(output, cut, edits, allowed, details);
  }

  /**
   * Throws what {@link Trace#convert} would if the output is in the way, and changes nothing. This
   * can be asked before a trace is indexed.
   *
   * @param input the main file of the trace
   */
  public void checkOutput(Path input) throws TraceException {
    try {
      new Destination(this, input).existing();
    } catch (IOException fault) {
      throw TraceException.from(output, fault);
    }
  }

  TraceWriter writer() {
    return Writers.of(output).orElseThrow();
  }
}
