/** ALOG, the text log of Upshot, and BLOG, which is the same. */
@NullMarked
package io.rankline.formats.alog;

import org.jspecify.annotations.NullMarked;
