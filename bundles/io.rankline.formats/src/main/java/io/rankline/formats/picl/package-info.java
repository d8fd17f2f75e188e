/** The two text formats of PICL, the Portable Instrumented Communication Library. */
@NullMarked
package io.rankline.formats.picl;

import org.jspecify.annotations.NullMarked;
