/** The timeline view. */
@NullMarked
package io.rankline.tmf.ui.timeline;

import org.jspecify.annotations.NullMarked;
