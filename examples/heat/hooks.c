/* Lets EZTrace record the functions that -finstrument-functions reports, on one clock. */
#define _GNU_SOURCE
#include <eztrace-lib/eztrace.h>
#include <mpi.h>

enum { MOST_FUNCTIONS = 64 };

static int region_of(void *function) {
  static void *functions[MOST_FUNCTIONS];
  static int regions[MOST_FUNCTIONS];
  int i = 0;
  while (functions[i] != NULL && functions[i] != function) {
    i++;
    assert(i < MOST_FUNCTIONS);
  }
  if (functions[i] == NULL) {
    Dl_info symbol;
    dladdr(function, &symbol);
    functions[i] = function;
    regions[i] = ezt_otf2_register_function(symbol.dli_sname);
  }
  return regions[i];
}

/*
 * EZTrace and Open MPI both count time from each process's own start, which puts receives before
 * their sends. On one machine all ranks can read the same clock, from the earliest origin.
 */
double MPI_Wtime(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

static void share_origin(void) {
  static int shared;
  if (!shared) {
    shared = 1;
    PMPI_Allreduce(MPI_IN_PLACE, &first_timestamp, 1, MPI_UINT64_T, MPI_MIN, MPI_COMM_WORLD);
  }
}

void __cyg_profile_func_enter(void *function, void *caller) {
  share_origin();
  int region = region_of(function);
  EZT_OTF2_EvtWriter_Enter(evt_writer, NULL, ezt_get_timestamp(), region);
}

void __cyg_profile_func_exit(void *function, void *caller) {
  int region = region_of(function);
  EZT_OTF2_EvtWriter_Leave(evt_writer, NULL, ezt_get_timestamp(), region);
}
