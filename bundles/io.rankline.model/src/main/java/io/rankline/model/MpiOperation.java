package io.rankline.model;

/** What an MPI call or a collective record does, as far as analyses tell operations apart. */
public enum MpiOperation {
  INIT,
  FINALIZE,
  SEND,
  RECEIVE,
  SEND_RECEIVE,
  START_SEND,
  START_RECEIVE,
  WAIT,
  TEST,
  PROBE,
  BARRIER,
  BROADCAST,
  GATHER,
  GATHERV,
  SCATTER,
  SCATTERV,
  ALLGATHER,
  ALLGATHERV,
  ALLTOALL,
  ALLTOALLV,
  ALLTOALLW,
  ALLREDUCE,
  REDUCE,
  REDUCE_SCATTER,
  SCAN,
  EXSCAN,
  REDUCE_SCATTER_BLOCK,
  OTHER
}
