/** Rankline's traces and queries as Trace Compass sees them. Needs no display. */
@NullMarked
package io.rankline.tmf.core;

import org.jspecify.annotations.NullMarked;
