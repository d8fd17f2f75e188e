package io.rankline.model;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The one table that gives a region its kind and its MPI operation. */
public final class RegionNames {
  /** EZTrace ends each thread's outermost region inside this one, which is no damage. */
  public static final String EZTRACE_FINALIZE = "EZTrace finalize";

  private static final Map<String, MpiOperation> OPERATIONS = new HashMap<>();
  private static final Map<String, RegionKind> GROUPS = new HashMap<>();
  private static final Map<String, RegionKind> PREFIXES = new LinkedHashMap<>();
  private static final Map<String, RegionKind> NAMES = new HashMap<>();

  /** MPE in MPICH 1 names calls in capitals, without "MPI_", and cuts them to 15 characters. */
  private static final String MPE_CALLS =
      "I?[BRS]?SEND(_INIT)?|I?RECV(_INIT|_IDLE)?|SENDRECV.*|I?PROBE|(WAIT|TEST)(ALL|ANY|SOME)?|START(ALL)?"
          + "|BARRIER|BCAST|(ALL)?GATHERV?|SCATTERV?|ALLTOALLV?|(ALL)?REDUCE|REDUCE_SCATTER|SCAN"
          + "|CANCEL|TEST_CANCELLED|REQUEST_FREE|(UN)?PACK|PACK_SIZE|GET_(COUNT|ELEMENTS)|DIMS_CREATE"
          + "|BUFFER_(AT|DE)TACH|(COMM|GROUP|INTERCOMM|TYPE|CART|GRAPH|ATTR|KEYVAL|OP|ERRHANDLER)_[A-Z_]+";

  static {
    for (MpiOperation operation : MpiOperation.values()) {
      OPERATIONS.put(operation.name().toLowerCase(Locale.ROOT), operation);
    }
    put(OPERATIONS, MpiOperation.INIT, "init_thread");
    put(OPERATIONS, MpiOperation.SEND, "ssend,bsend,rsend");
    put(OPERATIONS, MpiOperation.RECEIVE, "recv,recv_blocking,mrecv");
    put(OPERATIONS, MpiOperation.SEND_RECEIVE, "sendrecv,sendrecv_replace,sendrecv_replac");
    put(OPERATIONS, MpiOperation.START_SEND, "isend,issend,ibsend,irsend");
    put(OPERATIONS, MpiOperation.START_RECEIVE, "irecv,imrecv");
    put(OPERATIONS, MpiOperation.WAIT, "waitall,waitany,waitsome");
    put(OPERATIONS, MpiOperation.TEST, "testall,testany,testsome,iprobe,improbe");
    put(OPERATIONS, MpiOperation.PROBE, "mprobe");
    put(OPERATIONS, MpiOperation.BARRIER, "sync");
    put(OPERATIONS, MpiOperation.BROADCAST, "bcast,bcast0,bcast1");
    put(OPERATIONS, MpiOperation.ALLREDUCE, "global_op");

    put(GROUPS, RegionKind.MPI, "mpi,mpi_state,shmem");
    put(GROUPS, RegionKind.OPENMP, "openmp,omp,omp-sync,omp_sync,pthread,pthrd");
    put(GROUPS, RegionKind.GPU, "cuda,cuda_kernel,cuda_sync,cudart_api,cudrv_api,cuda_api");
    put(GROUPS, RegionKind.GPU, "hip,opencl,openacc");
    put(GROUPS, RegionKind.IO, "i/o,io,libc-i/o,libc_io,posix,mpi-io");
    put(GROUPS, RegionKind.TRACER, "vt_api,vt_cuda,measurement");
    put(GROUPS, RegionKind.IDLE, "cuda_idle,gpu_idle,idle");

    // The first prefix that fits decides, so the longer ones stand first.
    put(PREFIXES, RegionKind.IO, "mpi_file_,pmpi_file_");
    put(PREFIXES, RegionKind.MPI, "mpi_,pmpi_,shmem_,mpe_irecv_");
    put(PREFIXES, RegionKind.OPENMP, "!$omp,omp_,gomp_,__kmp,<omp ,openmp ,pthread_");
    put(PREFIXES, RegionKind.GPU, "<gpu ,cuda,culaunch,cumem,hiplaunch,hipmem,clenqueue,acc_");
    put(PREFIXES, RegionKind.TRACER, "eztrace ,trace buffer flush,mpe_log_,clog_");
    put(NAMES, RegionKind.IDLE, "<no activity>,<no thread>,<omp idle>,compute_idle,gpu_idle");
  }

  private RegionNames() {}

  private static <T> void put(Map<String, T> table, T value, String keys) {
    for (String key : keys.split(",", -1)) {
      table.put(key, value);
    }
  }

  /**
   * The kind of a region, from the paradigm or group that the trace gives it, or else from its
   * name. Some tracers file MPI calls under the user's code.
   */
  public static RegionKind kindOf(String name, String group) {
    String plain = name.toLowerCase(Locale.ROOT);
    // The kernel's shmem_ functions are its tmpfs, not the library of that name.
    RegionKind byName = plain.contains("[vmlinux") ? RegionKind.COMPUTATION : NAMES.get(plain);
    if (byName != null) {
      return byName;
    }
    RegionKind byGroup = GROUPS.get(group.toLowerCase(Locale.ROOT));
    if (byGroup != null && byGroup != RegionKind.MPI) {
      return byGroup;
    }
    for (Map.Entry<String, RegionKind> prefix : PREFIXES.entrySet()) {
      if (plain.startsWith(prefix.getKey())
          && (byGroup == null || prefix.getValue() == RegionKind.IO)) {
        return prefix.getValue();
      }
    }
    return byGroup != null ? byGroup : RegionKind.COMPUTATION;
  }

  /**
   * Whether the name of a state in a log of MPE, such as {@code BCAST}, is that of an MPI call. In
   * other formats it could as well be a Fortran routine.
   */
  public static boolean isMpeNameOfMpiCall(String name) {
    return name.matches(MPE_CALLS);
  }

  /** The operation behind a name such as {@code MPI_Bcast()}, {@code SEND} or {@code recv}. */
  public static MpiOperation operationOf(String name) {
    String plain = name.toLowerCase(Locale.ROOT);
    int start = plain.startsWith("mpi_") ? 4 : plain.startsWith("pmpi_") ? 5 : 0;
    int end = start;
    while (end < plain.length() && Character.isJavaIdentifierPart(plain.charAt(end))) {
      end++;
    }
    // Fortran bindings end in underscores.
    while (end > start && plain.charAt(end - 1) == '_') {
      end--;
    }
    return OPERATIONS.getOrDefault(plain.substring(start, end), MpiOperation.OTHER);
  }
}
