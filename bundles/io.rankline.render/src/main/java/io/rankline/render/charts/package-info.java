/** Charts of the queries' answers, drawn on any {@link io.rankline.render.Surface}. */
@NullMarked
package io.rankline.render.charts;

import org.jspecify.annotations.NullMarked;
