/** The start page, and the manual inside the workbench. */
@NullMarked
package io.rankline.tmf.ui.help;

import org.jspecify.annotations.NullMarked;
