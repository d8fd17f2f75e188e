/** Where the time goes: the profile, the call tree and the durations of calls. */
@NullMarked
package io.rankline.tmf.ui.profile;

import org.jspecify.annotations.NullMarked;
