/** Numbers the states, lone events and messages of all locations, in tables beside the index. */
@NullMarked
package io.rankline.store.order;

import org.jspecify.annotations.NullMarked;
