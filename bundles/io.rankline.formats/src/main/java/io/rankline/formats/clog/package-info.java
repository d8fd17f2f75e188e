/** CLOG, the binary log of MPE in MPICH 1. */
@NullMarked
package io.rankline.formats.clog;

import org.jspecify.annotations.NullMarked;
