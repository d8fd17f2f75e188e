/** What a user sets and keeps: rank filters, edits to the legend, and sessions. */
@NullMarked
package io.rankline.analysis.settings;

import org.jspecify.annotations.NullMarked;
