/* Finds the ranks of MPI_COMM_WORLD that run the layer. */
#ifndef HAUL_PRELOAD_ROSTER_H
#define HAUL_PRELOAD_ROSTER_H

#include "preload/layer/real.h"

/* Comes before MPI_Init. */
void roster_announce(void);

/* A new communicator of the members, or MPI_COMM_NULL if this rank cannot be one. */
MPI_Comm roster_gather(void);

#endif
