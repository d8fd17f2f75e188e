package io.rankline.tmf.ui.details;

import io.rankline.tmf.ui.common.ViewState;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** An item in words, with links to what it is connected to. */
record Details(String title, List<Fact> facts) {
  /**
   * One line.
   *
   * @param name empty if the line goes on with the one before
   * @param link what a click on the value does
   */
  record Fact(String name, String value, Optional<Consumer<ViewState>> link) {}
}
