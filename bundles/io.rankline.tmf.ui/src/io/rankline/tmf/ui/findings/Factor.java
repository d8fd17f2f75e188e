package io.rankline.tmf.ui.findings;

import io.rankline.analysis.Efficiency;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/** One of the POP efficiencies, indented beneath the one of which it is a factor. */
record Factor(String name, Function<Efficiency, OptionalDouble> value) {
  static final List<Factor> ALL =
      List.of(
          new Factor("Parallel", pop -> OptionalDouble.of(pop.parallel())),
          new Factor("   Load balance", pop -> OptionalDouble.of(pop.loadBalance())),
          new Factor("   Communication", pop -> OptionalDouble.of(pop.communication())),
          new Factor("      Serialisation", Efficiency::serialisation),
          new Factor("      Transfer", Efficiency::transfer));

  OptionalDouble of(Optional<Efficiency> run) {
    return run.map(value).orElse(OptionalDouble.empty());
  }
}
