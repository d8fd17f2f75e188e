package io.rankline.cli;

import io.rankline.analysis.settings.TypedValues;

/** Times as a user types them: seconds, or a number with a unit. */
final class Times {
  private Times() {}

  static long nanos(String option, String text) throws UsageException {
    try {
      return TypedValues.nanos(text);
    } catch (IllegalArgumentException wrong) {
      throw new UsageException(option + " " + wrong.getMessage());
    }
  }
}
