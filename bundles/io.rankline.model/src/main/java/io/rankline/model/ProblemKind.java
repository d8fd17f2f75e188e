package io.rankline.model;

import java.util.Locale;

/** A kind of damage that can be read past. */
public enum ProblemKind {
  MISSING_FILE("files are missing"),
  TRUNCATED_FILE("files are cut off; what stands before the cut is shown"),
  MALFORMED_RECORD("records could not be read and were skipped"),
  UNKNOWN_RECORD("records of an unknown type were skipped"),
  UNDEFINED_ID("ids have no definition"),
  TIME_STEPS_BACK("times lie before the record ahead of them, and were raised to it"),
  TIME_LEAPS_AHEAD("times lie far beyond their neighbours, and were lowered to the one before"),
  LEAVE_WITHOUT_ENTER("leaves of a region that is not open were ignored"),
  LEAVE_OUT_OF_ORDER("regions end while a region that began later is still open"),
  UNCLOSED_REGION("regions never end, and were closed at their location's last record"),
  UNKNOWN_PEER("sends or receives name a rank that does not exist"),
  UNMATCHED_SEND("sends have no receive"),
  UNMATCHED_RECEIVE("receives have no send"),
  RECEIVE_BEFORE_SEND("messages arrive before they are sent: the clocks are not aligned");

  private final String description;

  ProblemKind(String description) {
    this.description = description;
  }

  /** The stable name for programs, such as "missing_file". */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** A clause for people, in the plural, such as "sends have no receive". */
  public String description() {
    return description;
  }
}
