/** Finds the format of a trace. Each format has a package of its own below this one. */
@NullMarked
package io.rankline.formats;

import org.jspecify.annotations.NullMarked;
