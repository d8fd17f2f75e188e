/** All that the trace tells of the picked call, message or event. */
@NullMarked
package io.rankline.tmf.ui.details;

import org.jspecify.annotations.NullMarked;
