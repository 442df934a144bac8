/* Boxes that tile an array in C order. */
#ifndef HAUL_ARCHIVE_SLAB_H
#define HAUL_ARCHIVE_SLAB_H

#include <shorthaul/codec.h>

#define MAX_AXES 32                       /* HDF5's limit */
#define SLAB_SIZE ((size_t)1 << 20)       /* bytes that stay in the cache, and make a good chunk */
#define THICK_SLAB_SIZE ((size_t)4 << 20) /* a good chunk for the small preset */

/* `for (struct slab slab = haul_slab_first(array, shape); slab.length; haul_slab_next(&slab))` */
struct slab {
    const struct haul_array *array;
    const uint64_t *shape;
    uint64_t start[MAX_AXES], count[MAX_AXES]; /* `count` is `shape`, cut at the array's ends */
    size_t length;                             /* in values; 0 after the last slab */
};

struct slab haul_slab_first(const struct haul_array *array, const uint64_t *shape);
void haul_slab_next(struct slab *slab);

/* Slabs are numbered from 0, in C order. */
uint64_t haul_slab_number(const struct slab *slab);
void haul_slab_seek(struct slab *slab, uint64_t number);

/* Grows `shape` by whole multiples, fastest axis first, to at most `length` values, and so that it
 * cuts the array evenly. Returns its number of values. */
size_t haul_slab_grow(const struct haul_array *array, size_t length, uint64_t shape[MAX_AXES]);

/* The same, but about as much along each of the last three long axes, so that every value has its
 * neighbours in the slab. */
size_t haul_slab_thicken(const struct haul_array *array, size_t length, uint64_t shape[MAX_AXES]);

/* A shape from which to grow. */
void haul_slab_of_one_value(uint64_t shape[MAX_AXES]);

/* The values in one row of the slab: along its fastest axis. */
static inline size_t slab_row_length(const struct slab *slab)
{
    return slab->array->rank > 0 ? slab->count[slab->array->rank - 1] : 1;
}

/* Where a row of the slab starts in an array of `shape`, if the slab starts at `start` there. */
size_t haul_slab_row_position(const struct slab *slab, size_t row, const uint64_t *shape,
                              const uint64_t *start);

#endif
