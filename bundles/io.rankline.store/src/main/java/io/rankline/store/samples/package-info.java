/** Turns the calling contexts of a sampled trace into call stacks. */
@NullMarked
package io.rankline.store.samples;

import org.jspecify.annotations.NullMarked;
