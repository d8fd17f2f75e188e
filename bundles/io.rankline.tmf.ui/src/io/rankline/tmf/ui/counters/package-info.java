/** Counters over time and across locations. */
@NullMarked
package io.rankline.tmf.ui.counters;

import org.jspecify.annotations.NullMarked;
