/* The front exports the calls of MPI 4.1 whatever MPI lies beneath. A program that looks for them
 * at run time, as mpi4py does, will find and use them. So the layer supplies those that MPI lacks,
 * as far as the older calls allow. */
#ifndef HAUL_PRELOAD_FALLBACK_H
#define HAUL_PRELOAD_FALLBACK_H

#include "preload/interface.h"

void fallbacks_install(struct call_table *real);

#endif
