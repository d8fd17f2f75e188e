/** Builds an index from what a reader decodes. */
@NullMarked
package io.rankline.store.build;

import org.jspecify.annotations.NullMarked;
