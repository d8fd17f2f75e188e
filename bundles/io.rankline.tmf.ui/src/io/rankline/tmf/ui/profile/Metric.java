package io.rankline.tmf.ui.profile;

import io.rankline.analysis.Balance;
import io.rankline.analysis.Profile;

/** The time that a profile's bars, shares and spreads are about. */
enum Metric {
  EXCLUSIVE,
  INCLUSIVE;

  double of(Profile.Row row) {
    return this == EXCLUSIVE ? row.exclusiveSeconds() : row.inclusiveSeconds();
  }

  Balance.Spread of(Balance.Row row) {
    return this == EXCLUSIVE ? row.exclusive() : row.inclusive();
  }
}
