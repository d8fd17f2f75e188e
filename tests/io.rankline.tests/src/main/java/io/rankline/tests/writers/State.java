package io.rankline.tests.writers;

/** The functions of the simulated program. Their names fit into CLOG's 15 bytes. */
public enum State {
  MAIN("main"),
  STEP("time step"),
  SOLVE("solve"),
  REFINE("déjà vu"),
  FILTER("filter<a, b>"),
  SEND("MPI_Send"),
  RECEIVE("MPI_Recv"),
  BARRIER("MPI_Barrier");

  private final String label;

  State(String label) {
    this.label = label;
  }

  /** The name in a format that stores names. */
  public String label() {
    return label;
  }

  /** Whether this is an MPI call. */
  public boolean isMpi() {
    return compareTo(SEND) >= 0;
  }

  /** The event type that begins this state in MPE's formats. The next one ends it. */
  int startType() {
    return 600 + 2 * ordinal();
  }
}
