/** SLOG-1, the format of Jumpshot-3. */
@NullMarked
package io.rankline.formats.slog;

import org.jspecify.annotations.NullMarked;
