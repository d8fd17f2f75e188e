package io.rankline.tmf.ui.profile;

import io.rankline.analysis.Balance;
import io.rankline.analysis.Profile;

/** The time that a profile's bars, shares and spreads are about. */
enum Metric {
  EXCLUSIVE("Exclusive"),
  INCLUSIVE("Inclusive");

  private final String label;

  Metric(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  double of(Profile.Row row) {
    return this == EXCLUSIVE ? row.exclusiveSeconds() : row.inclusiveSeconds();
  }

  Balance.Spread of(Balance.Row row) {
    return this == EXCLUSIVE ? row.exclusive() : row.inclusive();
  }
}
