/** What the writers share. */
@NullMarked
package io.rankline.formats.output;

import org.jspecify.annotations.NullMarked;
