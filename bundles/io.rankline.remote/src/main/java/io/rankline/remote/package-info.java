/** Traces on other machines, reached through the user's ssh. Begin with {@link RemoteTrace}. */
@NullMarked
package io.rankline.remote;

import org.jspecify.annotations.NullMarked;
