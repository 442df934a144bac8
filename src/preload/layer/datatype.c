#include "preload/layer/datatype.h"

#include "preload/layer/job.h"

#include <limits.h>
#include <stdlib.h>

/* How a type was made. Since MPI 4, the int calls refuse a type made with large counts. */
struct envelope {
    int combiner;
#if MPI_VERSION >= 4
    MPI_Count integers, addresses, counts, types;
#else
    int integers, addresses, counts, types;
#endif
};

static struct envelope envelope_of(MPI_Datatype type)
{
    struct envelope made = {.combiner = MPI_COMBINER_NAMED};
#if MPI_VERSION >= 4
    PMPI_Type_get_envelope_c(type, &made.integers, &made.addresses, &made.counts, &made.types,
                             &made.combiner);
#else
    PMPI_Type_get_envelope(type, &made.integers, &made.addresses, &made.types, &made.combiner);
#endif
    return made;
}

/* Fortran's parameterised types have a combiner, but no parts, and must not be freed. */
static bool is_predefined(MPI_Datatype type)
{
    return envelope_of(type).types == 0;
}

static void free_if_derived(MPI_Datatype type)
{
    if (!is_predefined(type))
        PMPI_Type_free(&type);
}

/* The caller frees the result, if it is derived. */
static MPI_Datatype first_part(MPI_Datatype type, const struct envelope *made)
{
    int *integers = job_allocate((size_t)made->integers + 1, sizeof(int));
    MPI_Aint *addresses = job_allocate((size_t)made->addresses + 1, sizeof(MPI_Aint));
    MPI_Datatype *parts = job_allocate((size_t)made->types, sizeof(MPI_Datatype));
#if MPI_VERSION >= 4
    MPI_Count *counts = job_allocate((size_t)made->counts + 1, sizeof(MPI_Count));
    PMPI_Type_get_contents_c(type, made->integers, made->addresses, made->counts, made->types,
                             integers, addresses, counts, parts);
    free(counts);
#else
    PMPI_Type_get_contents(type, made->integers, made->addresses, made->types, integers, addresses,
                           parts);
#endif
    MPI_Datatype first = parts[0];
    for (MPI_Count i = 1; i < made->types; i++)
        free_if_derived(parts[i]);
    free(parts);
    free(addresses);
    free(integers);
    return first;
}

static void examine_element(MPI_Datatype type, struct datatype_shape *shape)
{
    MPI_Count size, lower_bound, extent;
    PMPI_Type_size_x(type, &size);
    PMPI_Type_get_extent_x(type, &lower_bound, &extent);
    shape->dense &= size == extent; /* pairs such as MPI_DOUBLE_INT have padding */
    bool single_pair = type == MPI_C_FLOAT_COMPLEX || type == MPI_COMPLEX;
    shape->element = size == sizeof(float) || single_pair ? HAUL_F32 : HAUL_F64;
}

struct datatype_shape datatype_examine(MPI_Datatype type)
{
    struct envelope made = envelope_of(type);
    struct datatype_shape shape = {.predefined = made.types == 0, .dense = true};
    MPI_Datatype part = type;
    if (!shape.predefined) {
        MPI_Aint extent;
        PMPI_Type_get_true_extent(type, &shape.first_byte, &extent);
    }
    while (made.types > 0) {
        /* Other types may have no gaps either, and yet list their bytes out of order. */
        shape.dense &=
            made.combiner == MPI_COMBINER_CONTIGUOUS || made.combiner == MPI_COMBINER_DUP;
        MPI_Datatype whole = part;
        part = first_part(whole, &made);
        if (whole != type)
            PMPI_Type_free(&whole);
        made = envelope_of(part);
    }
    if (made.combiner == MPI_COMBINER_STRUCT) /* with no fields */
        return (struct datatype_shape){.element = HAUL_F64};
    examine_element(part, &shape);
    return shape;
}

struct narrowed datatype_narrow(MPI_Count count, MPI_Datatype type)
{
    if (count <= INT_MAX)
        return (struct narrowed){.count = (int)count, .type = type};

    enum {
        RUN = 1 << 30
    };
    MPI_Aint lower_bound, extent;
    MPI_Datatype run, whole;
    PMPI_Type_get_extent(type, &lower_bound, &extent);
    PMPI_Type_contiguous(RUN, type, &run);
    int lengths[] = {(int)(count / RUN), (int)(count % RUN)};
    MPI_Aint offsets[] = {0, (MPI_Aint)(count - count % RUN) * extent};
    PMPI_Type_create_struct(2, lengths, offsets, (MPI_Datatype[]){run, type}, &whole);
    PMPI_Type_commit(&whole);
    PMPI_Type_free(&run);
    return (struct narrowed){.count = 1, .type = whole, .is_temporary = true};
}

void datatype_release(struct narrowed *narrowed)
{
    if (narrowed->is_temporary)
        PMPI_Type_free(&narrowed->type);
}
