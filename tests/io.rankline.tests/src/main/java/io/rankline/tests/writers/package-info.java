/** A simulated run, and small streaming writers that put it into each format. */
@NullMarked
package io.rankline.tests.writers;

import org.jspecify.annotations.NullMarked;
