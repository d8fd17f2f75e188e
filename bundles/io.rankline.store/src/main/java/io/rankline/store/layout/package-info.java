/** The bytes of the index: what its builder and its readers must agree on. */
@NullMarked
package io.rankline.store.layout;

import org.jspecify.annotations.NullMarked;
