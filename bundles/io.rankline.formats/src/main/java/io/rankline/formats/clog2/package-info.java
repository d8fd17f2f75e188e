/** CLOG-2, the binary log of MPE 2. */
@NullMarked
package io.rankline.formats.clog2;

import org.jspecify.annotations.NullMarked;
