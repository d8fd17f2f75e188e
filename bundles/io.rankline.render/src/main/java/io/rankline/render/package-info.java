/** Draws pictures of a trace, without a display. */
@NullMarked
package io.rankline.render;

import org.jspecify.annotations.NullMarked;
