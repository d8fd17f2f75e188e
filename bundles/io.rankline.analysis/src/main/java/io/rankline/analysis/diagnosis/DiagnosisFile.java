package io.rankline.analysis.diagnosis;

import io.rankline.analysis.ClockRepair;
import io.rankline.analysis.Culprit;
import io.rankline.analysis.Diagnosis;
import io.rankline.analysis.Efficiency;
import io.rankline.analysis.Finding;
import io.rankline.analysis.PathProfile;
import io.rankline.analysis.Selection;
import io.rankline.analysis.WaitKind;
import io.rankline.analysis.Waiting;
import io.rankline.store.Annex;
import io.rankline.store.layout.CheckedFile;
import io.rankline.store.layout.Coder;
import java.io.IOException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/** Keeps the {@link Diagnosis} of a whole run beside the index. Its clocks are not part of it. */
final class DiagnosisFile {
  private static final String KIND = "diagnosis";
  private static final String NAME = "diagnosis";

  // What the coder is given while it reads.
  private static final OptionalDouble NONE = OptionalDouble.empty();
  private static final Selection NOWHERE = new Selection(0, 0, List.of());
  private static final Waiting.Times NO_TIMES = new Waiting.Times(List.of());

  private final Coder coder;

  private DiagnosisFile(Coder coder) {
    this.coder = coder;
  }

  static void publish(Run run, long key, Diagnosis diagnosis) throws IOException {
    try (Annex.Workspace draft = run.index().annex().draft()) {
      CheckedFile.write(
          draft.folder().resolve(NAME), coder -> new DiagnosisFile(coder).diagnosis(diagnosis));
      draft.publish(KIND, key);
    }
  }

  static Optional<Diagnosis> find(Run run, long key, ClockRepair clocks) throws IOException {
    Waiting waiting =
        new Waiting(NO_TIMES, Set.of(), List.of(), List.of(), List.of(), 0, NONE, NONE);
    PathProfile path = new PathProfile(0, List.of(), List.of());
    Diagnosis blank =
        new Diagnosis(
            NOWHERE,
            List.of(),
            List.of(),
            NONE,
            waiting,
            Optional.empty(),
            path,
            clocks,
            List.of());
    return run.index()
        .annex()
        .read(
            KIND,
            key,
            folder ->
                new DiagnosisFile(CheckedFile.require(folder.resolve(NAME))).diagnosis(blank));
  }

  private Diagnosis diagnosis(Diagnosis d) {
    Culprit nobody = new Culprit(0, List.of(), 0, "", 0, 0, 0, 0, NONE, NOWHERE, false);
    return new Diagnosis(
        selection(d.selection()),
        coder.list(d.findings(), new Finding(Finding.Kind.IO, "", 0, NOWHERE, 0), this::finding),
        coder.list(d.culprits(), nobody, this::culprit),
        optional(d.gainSeconds()),
        waiting(d.waiting()),
        coder
            .list(
                d.efficiency().stream().toList(),
                new Efficiency(0, 0, 0, 0, NONE, NONE),
                this::efficiency)
            .stream()
            .findAny(),
        path(d.criticalPath()),
        d.clocks(),
        coder.list(d.unknowns(), "", coder::text));
  }

  private Finding finding(Finding f) {
    return new Finding(
        coder.constant(f.kind()),
        coder.text(f.text()),
        coder.real(f.costSeconds()),
        selection(f.evidence()),
        coder.index(f.region()));
  }

  private Culprit culprit(Culprit c) {
    return new Culprit(
        coder.index(c.rank()),
        coder.indices(c.locations()),
        coder.index(c.region()),
        coder.text(c.work()),
        coder.real(c.costSeconds()),
        coder.real(c.excessSeconds()),
        coder.number(c.sinceNanos()),
        coder.number(c.untilNanos()),
        optional(c.gainSeconds()),
        selection(c.example()),
        coder.flag(c.doesFewerTasks()));
  }

  private Waiting waiting(Waiting w) {
    Set<WaitKind> unknown = EnumSet.noneOf(WaitKind.class);
    unknown.addAll(coder.list(List.copyOf(w.unknownKinds()), WaitKind.UNKNOWN, coder::constant));
    return new Waiting(
        times(w.total()),
        Collections.unmodifiableSet(unknown),
        coder.list(w.byRank(), new Waiting.Rank(0, NO_TIMES, 0, 0, 0, 0), this::rank),
        coder.list(
            w.byRegion(),
            new Waiting.Region(0, "", NO_TIMES),
            r ->
                new Waiting.Region(
                    coder.index(r.region()), coder.text(r.name()), times(r.times()))),
        coder.list(w.overTime(), NO_TIMES, this::times),
        coder.real(w.mpiSeconds()),
        optional(w.ioSeconds()),
        optional(w.gpuIdleSeconds()));
  }

  private Waiting.Rank rank(Waiting.Rank r) {
    return new Waiting.Rank(
        coder.index(r.rank()),
        times(r.times()),
        coder.real(r.usefulSeconds()),
        coder.real(r.causedSeconds()),
        coder.real(r.ioSeconds()),
        coder.real(r.gpuIdleSeconds()));
  }

  private Waiting.Times times(Waiting.Times t) {
    return new Waiting.Times(coder.list(t.seconds(), 0.0, coder::real));
  }

  private Efficiency efficiency(Efficiency e) {
    return new Efficiency(
        coder.real(e.seconds()),
        coder.real(e.parallel()),
        coder.real(e.loadBalance()),
        coder.real(e.communication()),
        optional(e.serialisation()),
        optional(e.transfer()));
  }

  private PathProfile path(PathProfile p) {
    return new PathProfile(
        coder.real(p.seconds()),
        coder.list(
            p.byRegion(),
            new PathProfile.Region(0, "", 0, 0),
            r ->
                new PathProfile.Region(
                    coder.index(r.region()),
                    coder.text(r.name()),
                    coder.real(r.seconds()),
                    coder.real(r.imbalanceSeconds()))),
        coder.list(
            p.byRank(),
            new PathProfile.Rank(0, 0),
            r -> new PathProfile.Rank(coder.index(r.rank()), coder.real(r.seconds()))));
  }

  private Selection selection(Selection s) {
    return new Selection(
        coder.number(s.fromNanos()), coder.number(s.toNanos()), coder.indices(s.locations()));
  }

  private OptionalDouble optional(OptionalDouble value) {
    return coder.flag(value.isPresent()) ? OptionalDouble.of(coder.real(value.orElse(0))) : NONE;
  }
}
