/** Pairs sends with receives, on disk, one receiving process at a time. */
@NullMarked
package io.rankline.store.messages;

import org.jspecify.annotations.NullMarked;
