package io.rankline.model;

/** What a region spends its time on. Pictures take their colours from it. */
public enum RegionKind {
  COMPUTATION("Computation"),
  MPI("MPI"),
  OPENMP("OpenMP"),
  GPU("GPU"),
  IO("I/O"),
  TRACER("Tracer"),
  /** Recorded inactivity, as sampling tools write it. Time outside all regions has no kind. */
  IDLE("Idle");

  private final String label;

  RegionKind(String label) {
    this.label = label;
  }

  /** The name to show. */
  public String label() {
    return label;
  }
}
