package io.rankline.analysis;

import java.util.Optional;
import java.util.OptionalDouble;

/** The parts of an {@link Efficiency}. Each is the product of those that are one level below it. */
public enum EfficiencyFactor {
  PARALLEL("parallel_efficiency", "Parallel efficiency", 0),
  LOAD_BALANCE("load_balance", "Load balance", 1),
  COMMUNICATION("communication_efficiency", "Communication", 1),
  SERIALISATION("serialisation_efficiency", "Serialisation", 2),
  TRANSFER("transfer_efficiency", "Transfer", 2);

  /** POP takes efficiencies from this one up as acceptable. */
  public static final double ACCEPTABLE = 0.8;

  private final String id;
  private final String label;
  private final int level;

  EfficiencyFactor(String id, String label, int level) {
    this.id = id;
    this.label = label;
    this.level = level;
  }

  /** The stable name for programs, such as "load_balance". */
  public String id() {
    return id;
  }

  /** The name to show. */
  public String label() {
    return label;
  }

  /** The same, with two spaces before it for each level. */
  public String indentedLabel() {
    return "  ".repeat(level) + label;
  }

  /** What it tells, in a few words. */
  public String meaning() {
    return switch (this) {
      case PARALLEL -> "the part of all time that goes into computing";
      case LOAD_BALANCE -> "how evenly the computing is shared out";
      case COMMUNICATION -> "the part of the run in which the busiest rank computes";
      case SERIALISATION -> "low if ranks hold each other up in turn";
      case TRANSFER -> "low if an ideal network would shorten the run";
    };
  }

  /** Its value from 0 to 1; empty if it is unknown. */
  public OptionalDouble of(Optional<Efficiency> efficiency) {
    if (efficiency.isEmpty()) {
      return OptionalDouble.empty();
    }
    Efficiency pop = efficiency.get();
    return switch (this) {
      case PARALLEL -> OptionalDouble.of(pop.parallel());
      case LOAD_BALANCE -> OptionalDouble.of(pop.loadBalance());
      case COMMUNICATION -> OptionalDouble.of(pop.communication());
      case SERIALISATION -> pop.serialisation();
      case TRANSFER -> pop.transfer();
    };
  }
}
