package io.rankline.cli;

/** A run is slower than the user allows. It has an exit status of its own. */
final class SlowdownException extends RuntimeException {
  private static final long serialVersionUID = 1;

  SlowdownException(String message) {
    super(message);
  }
}
