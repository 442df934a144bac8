/* Every MPI function that the preloaded library exports, as X(name, number of arguments). */
#ifndef HAUL_PRELOAD_CALLS_H
#define HAUL_PRELOAD_CALLS_H

// clang-format off

/* These start the layer. */
#define STARTING_CALLS(X)                                                                          \
    X(Init, 2) X(Init_thread, 4) X(Session_init, 3)

/* The layer stands in for these once the rank has a framed link. Every call that sends, receives
 * or completes a point-to-point message must be here. */
#define WRAPPED_CALLS(X)                                                                           \
    X(Send, 6) X(Send_c, 6) X(Isend, 7) X(Isend_c, 7) X(Send_init, 7) X(Send_init_c, 7)            \
    X(Bsend, 6) X(Bsend_c, 6) X(Ibsend, 7) X(Ibsend_c, 7) X(Bsend_init, 7) X(Bsend_init_c, 7)      \
    X(Rsend, 6) X(Rsend_c, 6) X(Irsend, 7) X(Irsend_c, 7) X(Rsend_init, 7) X(Rsend_init_c, 7)      \
    X(Ssend, 6) X(Ssend_c, 6) X(Issend, 7) X(Issend_c, 7) X(Ssend_init, 7) X(Ssend_init_c, 7)      \
    X(Recv, 7) X(Recv_c, 7) X(Irecv, 7) X(Irecv_c, 7) X(Recv_init, 7) X(Recv_init_c, 7)            \
    X(Sendrecv, 12) X(Sendrecv_c, 12) X(Sendrecv_replace, 9) X(Sendrecv_replace_c, 9)              \
    X(Isendrecv, 12) X(Isendrecv_c, 12) X(Isendrecv_replace, 9) X(Isendrecv_replace_c, 9)          \
    X(Probe, 4) X(Iprobe, 5) X(Mprobe, 5) X(Improbe, 6)                                            \
    X(Mrecv, 5) X(Mrecv_c, 5) X(Imrecv, 5) X(Imrecv_c, 5)                                          \
    X(Wait, 2) X(Waitall, 3) X(Waitany, 4) X(Waitsome, 5)                                          \
    X(Test, 3) X(Testall, 4) X(Testany, 5) X(Testsome, 5)                                          \
    X(Request_get_status, 3) X(Request_get_status_all, 4)                                          \
    X(Request_get_status_any, 5) X(Request_get_status_some, 5)                                     \
    X(Start, 1) X(Startall, 2) X(Cancel, 1) X(Request_free, 1)                                     \
    X(Alltoall, 7) X(Alltoall_c, 7) X(Alltoallv, 9) X(Alltoallv_c, 9)                              \
    X(Barrier, 1) X(Allreduce, 6) X(Allreduce_c, 6)                                                \
    X(Comm_free, 1) X(Comm_disconnect, 1)

/* These only count towards the time in MPI. */
#define TIMED_CALLS(X)                                                                             \
    X(Bcast, 5) X(Reduce, 7) X(Scan, 6) X(Exscan, 6) X(Alltoallw, 9)                               \
    X(Gather, 8) X(Gatherv, 9) X(Scatter, 8) X(Scatterv, 9) X(Allgather, 7) X(Allgatherv, 8)       \
    X(Reduce_scatter, 6) X(Reduce_scatter_block, 6)                                                \
    X(Neighbor_allgather, 7) X(Neighbor_allgatherv, 8)                                             \
    X(Neighbor_alltoall, 7) X(Neighbor_alltoallv, 9) X(Neighbor_alltoallw, 9)                      \
    X(Win_fence, 2) X(Win_complete, 1) X(Win_wait, 1) X(Win_lock, 4) X(Win_unlock, 2)              \
    X(Win_flush, 2) X(Win_flush_all, 1)

// clang-format on

#define ALL_CALLS(X) STARTING_CALLS(X) WRAPPED_CALLS(X) TIMED_CALLS(X)

#endif
