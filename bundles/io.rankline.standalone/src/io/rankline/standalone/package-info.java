/** What the standalone workbench has, and Trace Compass with Rankline installed has not. */
@NullMarked
package io.rankline.standalone;

import org.jspecify.annotations.NullMarked;
