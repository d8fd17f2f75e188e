package io.rankline.tmf.core;

import io.rankline.model.RemotePath;
import java.util.Optional;

/** The user behind a remote trace. A plug-in with a display adds one to the extension point. */
public interface Login {
  /** Puts a question of ssh, such as for a password, and waits. Not for the UI thread. */
  Optional<String> ask(RemotePath address, String question);

  /** Hears, on any thread, that a trace's link is lost or is back. */
  void linkChanged(RanklineTrace trace);
}
