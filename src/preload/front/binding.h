/* Finds the process's MPI library, and loads the layer that fits it. */
#ifndef HAUL_PRELOAD_BINDING_H
#define HAUL_PRELOAD_BINDING_H

#include "preload/interface.h"

extern struct front front;

/* The loaded library, other than this one, that defines `symbol`; or NULL. */
void *binding_library_of(const char *symbol);

/* Fills both tables of `front`. If no layer fits, it says why, and every route leads to MPI. */
void binding_make(void);

#endif
