/** The view in which regions, events, messages and processes are renamed, recoloured and hidden. */
@NullMarked
package io.rankline.tmf.ui.legend;

import org.jspecify.annotations.NullMarked;
