/** SLOG-2, the format of Jumpshot-4. */
@NullMarked
package io.rankline.formats.slog2;

import org.jspecify.annotations.NullMarked;
