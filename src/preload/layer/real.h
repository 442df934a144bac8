/* The MPI library's own functions, and the layer's stand-ins for them.
 *
 * The front exports both names of every function in calls.h, so the layer must reach those through
 * REAL(). It calls all others by their PMPI_ names. */
#ifndef HAUL_PRELOAD_REAL_H
#define HAUL_PRELOAD_REAL_H

#include "preload/interface.h"
#include "preload/layer/newer_calls.h"

extern struct front *front;

#define REAL(name) ((__typeof__(&PMPI_##name))front->real.name)
#define WRAPPER(name) wrap_##name

#define DECLARE_WRAPPER(name, arity) __typeof__(PMPI_##name) WRAPPER(name);
STARTING_CALLS(DECLARE_WRAPPER)
WRAPPED_CALLS(DECLARE_WRAPPER)

/* Returns from the enclosing function if an MPI call fails. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        int tried = (call);                                                                        \
        if (tried != MPI_SUCCESS)                                                                  \
            return tried;                                                                          \
    } while (0)

/* Reports a failure of the layer's own as MPI would. */
static inline int raise_error(MPI_Comm comm, int code)
{
    if (code != MPI_SUCCESS)
        PMPI_Comm_call_errhandler(comm, code);
    return code;
}

static inline uint64_t status_size(const MPI_Status *status)
{
    MPI_Count size = 0;
    PMPI_Get_elements_x(status, MPI_BYTE, &size);
    return (uint64_t)size;
}

/* Only calls that complete several requests may write a status's error field. */
static inline void status_copy(MPI_Status *to, const MPI_Status *from)
{
    if (to == MPI_STATUS_IGNORE)
        return;
    int error = to->MPI_ERROR;
    *to = *from;
    to->MPI_ERROR = error;
}

#endif
