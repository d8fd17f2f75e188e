/**
 * Repairs clocks, and finds waiting and its causes. It all works on a {@code CallTable}: the
 * communication calls of a run on disk, each linked to the call that it depends on.
 */
@NullMarked
package io.rankline.analysis.diagnosis;

import org.jspecify.annotations.NullMarked;
