/** Who sends how much to whom. */
@NullMarked
package io.rankline.tmf.ui.messages;

import org.jspecify.annotations.NullMarked;
