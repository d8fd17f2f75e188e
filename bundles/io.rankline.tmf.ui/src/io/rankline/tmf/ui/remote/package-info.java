/** Opening traces on other machines, and logging in there. */
@NullMarked
package io.rankline.tmf.ui.remote;

import org.jspecify.annotations.NullMarked;
