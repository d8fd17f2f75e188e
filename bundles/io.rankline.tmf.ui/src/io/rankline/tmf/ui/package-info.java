/** The perspective and its views. They compute nothing, and ask nothing on the UI thread. */
@NullMarked
package io.rankline.tmf.ui;

import org.jspecify.annotations.NullMarked;
