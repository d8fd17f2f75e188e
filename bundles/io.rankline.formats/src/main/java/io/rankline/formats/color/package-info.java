/** X11 colours, and the styles that MPE's formats give their states. */
@NullMarked
package io.rankline.formats.color;

import org.jspecify.annotations.NullMarked;
