/** The command line. */
@NullMarked
package io.rankline.cli;

import org.jspecify.annotations.NullMarked;
