/*
 * Heat flows along a rod that is split among the ranks. The rank that holds the hot spot spends
 * ever more time on refining it, and all the others wait.
 *
 * The cost of the work is a sleep, so that eight ranks behave alike on a machine with few cores.
 */
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <time.h>

#define UNTRACED __attribute__((no_instrument_function))

enum { CELLS = 4096, STEPS = 12, STEPS_PER_CHECK = 3, HALO = 64 };

static double cells[CELLS + 2 * HALO];
static int rank, ranks;

UNTRACED static void spend(double milliseconds) {
  struct timespec time = {0, (long)(milliseconds * 1e6)};
  nanosleep(&time, NULL);
}

UNTRACED static int hot_rank(void) { return ranks * 2 / 3; }

void build_mesh(void) {
  for (int i = 0; i < CELLS; i++) {
    cells[HALO + i] = rank == hot_rank() && i == CELLS / 2 ? 1000 : 20;
  }
  spend(150 + 10 * (rank % 3));
}

/* Even ranks send first and odd ranks receive first, so blocking calls cannot deadlock. */
UNTRACED static void shift(double *out, int to, double *in, int from) {
  for (int turn = 0; turn < 2; turn++) {
    if (turn == rank % 2 && to >= 0 && to < ranks) {
      MPI_Send(out, HALO, MPI_DOUBLE, to, 0, MPI_COMM_WORLD);
    } else if (turn != rank % 2 && from >= 0 && from < ranks) {
      MPI_Recv(in, HALO, MPI_DOUBLE, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
  }
}

void exchange_halos(void) {
  shift(cells + CELLS, rank + 1, cells, rank - 1);
  shift(cells + HALO, rank - 1, cells + HALO + CELLS, rank + 1);
}

double diffuse(void) {
  double change = 0, left = cells[rank == 0 ? HALO : HALO - 1];
  for (int i = HALO; i < HALO + CELLS; i++) {
    double right = rank == ranks - 1 && i == HALO + CELLS - 1 ? cells[i] : cells[i + 1];
    double flow = 0.25 * (left - 2 * cells[i] + right);
    left = cells[i];
    cells[i] += flow;
    change = fmax(change, fabs(flow));
  }
  spend(80 + 3 * (rank % 4));
  return change;
}

void refine_hot_spot(int step) { spend(13 * step); }

void check_convergence(double change) {
  double largest;
  MPI_Allreduce(&change, &largest, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  if (rank == 0) {
    printf("largest change: %g\n", largest);
  }
}

UNTRACED int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  build_mesh();
  MPI_Barrier(MPI_COMM_WORLD);
  for (int step = 1; step <= STEPS; step++) {
    exchange_halos();
    double change = diffuse();
    if (rank == hot_rank() && step > STEPS_PER_CHECK) {
      refine_hot_spot(step);
    }
    if (step % STEPS_PER_CHECK == 0) {
      check_convergence(change);
    }
  }
  MPI_Finalize();
  return 0;
}
