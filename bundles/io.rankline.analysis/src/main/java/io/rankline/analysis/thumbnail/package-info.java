/**
 * Builds, writes and reads the {@code .thumb} files of OTFAUX: for each process, the innermost open
 * function at evenly spaced instants. {@code Trace.thumbnailRows} gives the rows of a whole trace.
 */
@NullMarked
package io.rankline.analysis.thumbnail;

import org.jspecify.annotations.NullMarked;
