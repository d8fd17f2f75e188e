/**
 * What a trace holds, in terms that all formats share, and the interface that readers implement.
 */
@NullMarked
package io.rankline.model;

import org.jspecify.annotations.NullMarked;
