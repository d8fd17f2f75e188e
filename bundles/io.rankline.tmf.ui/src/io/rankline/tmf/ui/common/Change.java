package io.rankline.tmf.ui.common;

/** What has changed in a {@link ViewState}. */
public enum Change {
  /** Another trace is in front, or none is. Only {@link ViewStates} tells of this. */
  ACTIVE_TRACE,
  VISIBLE_RANGE,
  /** The selected range, or the cursor. */
  SELECTED_RANGE,
  /** The rank filter, or the order of the rows. */
  ROWS,
  /** Names, colours, and what is hidden, which may be rows too. */
  LEGEND,
  /** The edited clocks, or the switch between repaired and raw time. */
  CLOCKS,
  /** The {@link Examination} has begun, ended or stopped a step. */
  DIAGNOSIS,
  DEPTH,
  REGION,
  ITEM,
  /** The user wants to see an item or a location: a view with rows scrolls to it. */
  REVEAL
}
