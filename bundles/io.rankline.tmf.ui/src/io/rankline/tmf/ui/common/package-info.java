/** What all views share: a trace's zoom, selection, rows and colours, and their base classes. */
@NullMarked
package io.rankline.tmf.ui.common;

import org.jspecify.annotations.NullMarked;
