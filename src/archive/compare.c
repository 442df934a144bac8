#include "archive/compare.h"

#include "archive/layout.h"
#include "base/error.h"

#include <string.h>

/* The values of a reader's piece that are still to be compared. */
struct cursor {
    const void *values;
    size_t count;
};

static enum haul_status start_readers(struct haul_codec *const codecs[2],
                                      struct haul_reader readers[2],
                                      const struct haul_array *stated, struct haul_error *error)
{
    int leader = readers[0].format == HAUL_FORMAT_RAW, follower = !leader;
    bool both_raw = readers[leader].format == HAUL_FORMAT_RAW;
    HAUL_TRY(haul_reader_start(&readers[leader], both_raw ? stated : NULL, codecs[leader], error));
    if (!stated && readers[follower].format == HAUL_FORMAT_RAW)
        stated = &readers[leader].array;
    return haul_reader_start(&readers[follower], stated, codecs[follower], error);
}

static enum haul_status check_layouts(const struct haul_reader *a, const struct haul_reader *b,
                                      struct haul_error *error)
{
    if (!haul_layout_same_shape(&a->array, &b->array))
        return haul_fail(error, HAUL_BAD_INPUT, "the shapes differ: %s holds %s, and %s holds %s",
                         a->input.name, haul_layout_describe(&a->array).text, b->input.name,
                         haul_layout_describe(&b->array).text);
    if (!haul_layout_same_order(&a->array, &b->array))
        return haul_fail(error, HAUL_BAD_INPUT,
                         "%s is in Fortran order and %s in C order; save both in one order",
                         (a->array.fortran_order ? a : b)->input.name,
                         (a->array.fortran_order ? b : a)->input.name);
    return HAUL_OK;
}

static enum haul_status refill(struct haul_reader *reader, struct cursor *cursor,
                               struct haul_error *error)
{
    if (cursor->count > 0)
        return HAUL_OK;
    size_t size;
    HAUL_TRY(haul_reader_next(reader, 0, &cursor->values, &size, error));
    cursor->count = size / haul_type_size(reader->array.type);
    return HAUL_OK;
}

static void advance(const struct haul_reader *reader, struct cursor *cursor, size_t count)
{
    cursor->values = (const char *)cursor->values + count * haul_type_size(reader->array.type);
    cursor->count -= count;
}

enum haul_status haul_file_compare(struct haul_codec *const codecs[2],
                                   struct haul_reader readers[2], const struct haul_array *stated,
                                   const struct haul_settings *declared,
                                   struct haul_difference *difference,
                                   struct haul_snapshot *snapshot, struct haul_error *error)
{
    HAUL_TRY(start_readers(codecs, readers, stated, error));
    HAUL_TRY(check_layouts(&readers[0], &readers[1], error));
    haul_difference_start(difference, &readers[0].array, &readers[1].array);
    haul_difference_declare(difference, declared);
    for (int side = 0; side < 2; side++)
        if (readers[side].stream)
            haul_difference_declare(difference, &readers[side].stream->settings);

    if (snapshot)
        haul_snapshot_start(snapshot, basename(readers[0].input.name), &readers[0].array);
    struct cursor a = {0}, b = {0};
    for (;;) {
        HAUL_TRY(refill(&readers[0], &a, error));
        HAUL_TRY(refill(&readers[1], &b, error));
        size_t count = a.count < b.count ? a.count : b.count;
        if (count == 0)
            return HAUL_OK;
        if (snapshot)
            haul_snapshot_add(snapshot, difference, difference->count,
                              (const void *[]){a.values, b.values}, count);
        haul_difference_add(difference, a.values, b.values, count);
        advance(&readers[0], &a, count);
        advance(&readers[1], &b, count);
    }
}
