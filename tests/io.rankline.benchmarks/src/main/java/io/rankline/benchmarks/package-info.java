/** Measures Rankline beside the reference libraries: see {@code releng/benchmark}. */
@NullMarked
package io.rankline.benchmarks;

import org.jspecify.annotations.NullMarked;
