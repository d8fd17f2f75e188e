/** The JSON Trace Event Format, which Perfetto opens. Rankline only writes it. */
@NullMarked
package io.rankline.formats.json;

import org.jspecify.annotations.NullMarked;
