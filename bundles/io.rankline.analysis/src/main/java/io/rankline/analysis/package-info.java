/** The library's entry point: opens a trace and answers queries on it. */
@NullMarked
package io.rankline.analysis;

import org.jspecify.annotations.NullMarked;
