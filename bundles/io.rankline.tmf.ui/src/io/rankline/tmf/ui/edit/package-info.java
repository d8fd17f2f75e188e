/** Rank filters, clocks, and saving them: in a session, or in a new trace. */
@NullMarked
package io.rankline.tmf.ui.edit;

import org.jspecify.annotations.NullMarked;
