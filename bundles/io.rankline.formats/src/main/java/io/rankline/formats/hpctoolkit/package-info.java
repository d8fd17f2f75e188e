/** The call-path traces in HPCToolkit's databases, in all four layouts. */
@NullMarked
package io.rankline.formats.hpctoolkit;

import org.jspecify.annotations.NullMarked;
