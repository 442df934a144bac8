/* Finds the process's MPI library, and loads the layer that fits it. */
#ifndef HAUL_PRELOAD_BINDING_H
#define HAUL_PRELOAD_BINDING_H

#include "preload/interface.h"

/* Fills both tables of `front`. If no layer fits, it says why, and every route leads to MPI. */
void binding_make(struct front *front);

#endif
