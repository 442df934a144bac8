/* What the two halves of the interposer share.
 *
 * The front is preloaded into every process and knows no MPI ABI. When the process first calls MPI,
 * the front loads the layer that was built for that MPI, and routes calls to it. */
#ifndef HAUL_PRELOAD_INTERFACE_H
#define HAUL_PRELOAD_INTERFACE_H

#include "preload/calls.h"

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

typedef void (*any_function)(void);

struct call_table {
#define CALL_SLOT(name, arity) any_function name;
    ALL_CALLS(CALL_SLOT)
#undef CALL_SLOT
};

struct front {
    struct call_table real;  /* the MPI library's functions; NULL where it has none */
    struct call_table route; /* where the program's calls go */
    _Atomic uint64_t nanoseconds_in_mpi;
    _Atomic(any_function) after_call; /* if set, runs as each call returns to the program */

    /* If set, these see MPI's own use of PMIx: the library, and the options of a fence. */
    void (*before_pmix_commit)(void *library);
    void (*before_pmix_fence)(const void *options, size_t count);
};

/* The one function that a layer exports. */
__attribute__((visibility("default"))) void haul_layer_attach(struct front *attached);

#endif
