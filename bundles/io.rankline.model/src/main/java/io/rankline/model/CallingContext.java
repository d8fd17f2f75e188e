package io.rankline.model;

import org.jspecify.annotations.Nullable;

/**
 * A node of the trace's own calling-context tree.
 *
 * @param id the trace's own id
 * @param parent the index of the calling context, or -1 at a root
 * @param region the index of the region
 */
public record CallingContext(long id, int parent, int region, @Nullable SourceLocation source) {}
