/** What ALOG, CLOG and CLOG-2 share: numbered event types, and records in blocks. */
@NullMarked
package io.rankline.formats.mpe;

import org.jspecify.annotations.NullMarked;
