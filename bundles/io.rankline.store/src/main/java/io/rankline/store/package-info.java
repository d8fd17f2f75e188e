/** Builds, checks and reads the index of a trace. */
@NullMarked
package io.rankline.store;

import org.jspecify.annotations.NullMarked;
