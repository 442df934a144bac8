/* What the layer needs to know of an MPI datatype. */
#ifndef HAUL_PRELOAD_DATATYPE_H
#define HAUL_PRELOAD_DATATYPE_H

#include "preload/layer/real.h"

#include <shorthaul/codec.h>

struct datatype_shape {
    bool predefined;
    bool dense;             /* an array of it is its packed bytes, from the buffer's address on */
    enum haul_type element; /* the codec's hint, from the first predefined type within */
    MPI_Aint first_byte;    /* the offset of its lowest byte */
};

struct datatype_shape datatype_examine(MPI_Datatype type);

/* A count of any size, in the form that MPI's int calls take. */
struct narrowed {
    int count;
    MPI_Datatype type;
    bool is_temporary;
};

struct narrowed datatype_narrow(MPI_Count count, MPI_Datatype type);

/* May follow as soon as the operation is posted. */
void datatype_release(struct narrowed *narrowed);

#endif
