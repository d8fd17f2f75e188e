/** What the readers share: buffered input, and the look-up of a trace's own ids. */
@NullMarked
package io.rankline.formats.input;

import org.jspecify.annotations.NullMarked;
