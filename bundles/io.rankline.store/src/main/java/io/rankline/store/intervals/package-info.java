/** Puts the records of formats that store finished intervals in the order of time. */
@NullMarked
package io.rankline.store.intervals;

import org.jspecify.annotations.NullMarked;
