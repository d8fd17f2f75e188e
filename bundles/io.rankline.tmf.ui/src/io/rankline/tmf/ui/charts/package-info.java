/** What the views with charts and tables share. */
@NullMarked
package io.rankline.tmf.ui.charts;

import org.jspecify.annotations.NullMarked;
