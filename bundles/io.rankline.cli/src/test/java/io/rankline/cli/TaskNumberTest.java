package io.rankline.cli;

import static org.junit.Assert.assertEquals;

import java.util.Map;
import java.util.Optional;
import org.junit.Test;

/** Only processes that were started side by side share an index. */
public class TaskNumberTest {
  @Test
  public void srunAndMpirunNumberTheirTasks() {
    assertEquals(
        Optional.of(new TaskNumber(2, 4)),
        TaskNumber.of(Map.of("SLURM_PROCID", "2", "SLURM_STEP_NUM_TASKS", "4")));
    // mpirun starts its daemons with srun, one on each node.
    assertEquals(
        Optional.of(new TaskNumber(5, 8)),
        TaskNumber.of(
            Map.of(
                "OMPI_COMM_WORLD_RANK",
                "5",
                "OMPI_COMM_WORLD_SIZE",
                "8",
                "SLURM_PROCID",
                "1",
                "SLURM_STEP_NUM_TASKS",
                "2")));
  }

  @Test
  public void aBatchScriptOrAnInteractiveShellIsAlone() {
    assertEquals(Optional.empty(), TaskNumber.of(Map.of("SLURM_PROCID", "0", "SLURM_NTASKS", "4")));
    assertEquals(
        Optional.empty(),
        TaskNumber.of(
            Map.of("SLURM_PROCID", "0", "SLURM_STEP_NUM_TASKS", "4", "SLURM_PTY_PORT", "4711")));
  }
}
