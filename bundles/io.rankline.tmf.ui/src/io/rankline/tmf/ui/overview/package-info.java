/** The whole run at a glance, with the visible range marked. */
@NullMarked
package io.rankline.tmf.ui.overview;

import org.jspecify.annotations.NullMarked;
