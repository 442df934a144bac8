#include "archive/container/slab.h"

#include "base/integers.h"

static void measure(struct slab *slab)
{
    slab->length = 1;
    for (unsigned axis = 0; axis < slab->array->rank; axis++) {
        slab->count[axis] =
            smaller(slab->shape[axis], slab->array->shape[axis] - slab->start[axis]);
        slab->length *= slab->count[axis];
    }
}

struct slab haul_slab_first(const struct haul_array *array, const uint64_t *shape)
{
    struct slab slab = {.array = array, .shape = shape};
    measure(&slab);
    return slab;
}

void haul_slab_next(struct slab *slab)
{
    for (unsigned axis = slab->array->rank; axis-- > 0; slab->start[axis] = 0) {
        slab->start[axis] += slab->shape[axis];
        if (slab->start[axis] < slab->array->shape[axis]) {
            measure(slab);
            return;
        }
    }
    slab->length = 0;
}

uint64_t haul_slab_number(const struct slab *slab)
{
    uint64_t number = 0;
    for (unsigned axis = 0; axis < slab->array->rank; axis++)
        number = number * divide_up(slab->array->shape[axis], slab->shape[axis]) +
                 slab->start[axis] / slab->shape[axis];
    return number;
}

void haul_slab_seek(struct slab *slab, uint64_t number)
{
    for (unsigned axis = slab->array->rank; axis-- > 0;) {
        uint64_t along = divide_up(slab->array->shape[axis], slab->shape[axis]);
        slab->start[axis] = number % along * slab->shape[axis];
        number /= along;
    }
    measure(slab);
}

size_t haul_slab_grow(const struct haul_array *array, size_t length, uint64_t shape[MAX_AXES])
{
    size_t total = 1;
    for (unsigned axis = 0; axis < array->rank; axis++)
        total *= shape[axis];
    for (unsigned axis = array->rank; axis-- > 0;) {
        size_t units = divide_up(array->shape[axis], shape[axis]);
        if (units <= 1)
            continue;
        size_t parts = divide_up(units, larger(length / total, 1));
        size_t grown = smaller(shape[axis] * divide_up(units, parts), array->shape[axis]);
        total = total / shape[axis] * grown;
        shape[axis] = grown;
        if (parts > 1)
            break;
    }
    return total;
}

size_t haul_slab_row_position(const struct slab *slab, size_t row, const uint64_t *shape,
                              const uint64_t *start)
{
    size_t position = 0, stride = 1, rest = row * slab_row_length(slab);
    for (unsigned axis = slab->array->rank; axis-- > 0; stride *= shape[axis]) {
        position += (start[axis] + rest % slab->count[axis]) * stride;
        rest /= slab->count[axis];
    }
    return position;
}
