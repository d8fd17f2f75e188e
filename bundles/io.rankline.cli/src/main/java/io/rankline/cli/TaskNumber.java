package io.rankline.cli;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Which one this process is, of several that srun or mpirun has started alike. */
record TaskNumber(int number, int count) {
  /**
   * The variables of Open MPI, of MPICH and its kin, and of srun. A batch script has a task number
   * too, but no step.
   */
  private static final List<List<String>> VARIABLES =
      List.of(
          List.of("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
          List.of("PMI_RANK", "PMI_SIZE"),
          List.of("SLURM_PROCID", "SLURM_STEP_NUM_TASKS"));

  /** Empty for a process that is alone. */
  static Optional<TaskNumber> of(Map<String, String> environment) {
    for (List<String> names : VARIABLES) {
      String number = environment.getOrDefault(names.get(0), "");
      String count = environment.getOrDefault(names.get(1), "");
      // What is typed into the shell of "srun --pty" runs on the first task alone.
      boolean isShell = names.contains("SLURM_PROCID") && environment.containsKey("SLURM_PTY_PORT");
      if (number.matches("\\d{1,9}") && count.matches("\\d{1,9}") && !isShell) {
        return Optional.of(new TaskNumber(Integer.parseInt(number), Integer.parseInt(count)))
            .filter(task -> task.count > 1 && task.number < task.count);
      }
    }
    return Optional.empty();
  }
}
