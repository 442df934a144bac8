#include "archive/slab.h"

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

static size_t length_of(const struct haul_array *array, const uint64_t *shape)
{
    size_t length = 1;
    for (unsigned axis = 0; axis < array->rank; axis++)
        length *= shape[axis];
    return length;
}

size_t haul_slab_grow(const struct haul_array *array, size_t length, uint64_t shape[MAX_AXES])
{
    size_t total = length_of(array, shape);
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

/* An axis along which a slab is cut to size. */
struct cut {
    unsigned axis;
    size_t unit, units, parts;
    size_t weight; /* its wanted length is inversely proportional to this */
};

static size_t part_length(const struct haul_array *array, const struct cut *cut)
{
    return smaller(cut->unit * divide_up(cut->units, cut->parts), array->shape[cut->axis]);
}

/* The axis that is longest for its weight, among those that can be cut again; or NULL. */
static struct cut *next_cut(struct cut *cuts, size_t count, const uint64_t *shape)
{
    struct cut *next = NULL;
    for (struct cut *cut = cuts; cut < cuts + count; cut++)
        if (cut->parts < cut->units &&
            (!next || shape[cut->axis] * cut->weight > shape[next->axis] * next->weight))
            next = cut;
    return next;
}

size_t haul_slab_thicken(const struct haul_array *array, size_t length, uint64_t shape[MAX_AXES])
{
    /* Long rows are quicker to read and to code: a million values come out as 32 x 128 x 256. */
    static const size_t weights[] = {1, 2, 8};
    struct cut cuts[sizeof weights / sizeof *weights];
    size_t count = 0;
    for (unsigned axis = array->rank; axis-- > 0 && count < sizeof cuts / sizeof *cuts;) {
        if (array->shape[axis] <= 1)
            continue;
        size_t units = divide_up(array->shape[axis], shape[axis]);
        cuts[count] = (struct cut){axis, shape[axis], units, 1, weights[count]};
        shape[axis] = larger(shape[axis], array->shape[axis]);
        count++;
    }
    for (struct cut *cut;
         length_of(array, shape) > length && (cut = next_cut(cuts, count, shape));) {
        cut->parts += 1 + cut->parts / 16;
        shape[cut->axis] = part_length(array, cut);
    }
    return haul_slab_grow(array, length, shape);
}

void haul_slab_of_one_value(uint64_t shape[MAX_AXES])
{
    for (unsigned axis = 0; axis < MAX_AXES; axis++)
        shape[axis] = 1;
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
