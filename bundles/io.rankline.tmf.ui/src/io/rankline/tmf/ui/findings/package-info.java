/** The diagnosis in the workbench: findings, why a call waits, and two runs side by side. */
@NullMarked
package io.rankline.tmf.ui.findings;

import org.jspecify.annotations.NullMarked;
