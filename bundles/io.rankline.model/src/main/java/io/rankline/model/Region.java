package io.rankline.model;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A function or state. Regions that share a name are one region.
 *
 * @param id the trace's own id, of the first definition with this name
 * @param group the trace's own group or paradigm, or else the label of the kind
 * @param color the trace's own colour as 0xRRGGBB, or {@link Definitions#NO_COLOR}
 * @param style the colour and stipple by their names in Upshot, as in "red:vlines3"; else empty
 */
public record Region(
    long id,
    String name,
    String group,
    RegionKind kind,
    @Nullable SourceLocation source,
    int color,
    String style) {

  /** The name of the attribute in which an enter carries its own id, if that is not {@link #id}. */
  public static final String NAMESAKE_ID = "function id";

  /** A region whose kind follows from its name and group. The group may be empty. */
  public static Region of(long id, String name, String group, @Nullable SourceLocation source) {
    RegionKind kind = RegionNames.kindOf(name, group);
    return new Region(
        id, name, group.isEmpty() ? kind.label() : group, kind, source, Definitions.NO_COLOR, "");
  }

  /** The same region with the trace's own colour and style. */
  public Region withStyle(int rgb, String names) {
    return new Region(id, name, group, kind, source, rgb, names);
  }

  /** The MPI operation that this region performs; empty if it is no MPI call. */
  public Optional<MpiOperation> operation() {
    return kind == RegionKind.MPI ? Optional.of(RegionNames.operationOf(name)) : Optional.empty();
  }
}
