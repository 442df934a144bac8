/* Decodes a box of an array from only the tiles that it touches. */
#include "base/error.h"
#include "codec/memory.h"

/* A stretch of one axis. */
struct span {
    size_t extent, start, count;
};

struct region {
    struct plan plan;
    struct portion all;
    struct records records;
    /* Fastest first, without those of length 1, as tiles see them: columns, rows, and then the axes
     * that are merged into planes. There are at least three. */
    struct span axes[HAUL_MAX_RANK + AXES];
    size_t rank;
    size_t first_tile[AXES], tiles[AXES]; /* the box of tiles that holds the region */
    uint8_t *values;
};

static enum haul_status list_axes(struct region *region, const uint64_t *start,
                                  const uint64_t *count, size_t *size, struct haul_error *error)
{
    const struct haul_array *array = &region->plan.info.array;
    *size = haul_type_size(array->type);
    for (unsigned step = 0; step < array->rank; step++) {
        unsigned axis = array->fortran_order ? step : array->rank - 1 - step;
        struct span span = {array->shape[axis], start[axis], count[axis]};
        if (span.start > span.extent || span.count > span.extent - span.start)
            return haul_fail(error, HAUL_BAD_ARGUMENT,
                             "the region takes %zu from %zu on, but axis %u has a length of %zu",
                             span.count, span.start, axis, span.extent);
        *size *= span.count;
        if (span.extent != 1)
            region->axes[region->rank++] = span;
    }
    while (region->rank < AXES)
        region->axes[region->rank++] = (struct span){1, 0, 1};
    return HAUL_OK;
}

/* The region is not empty. */
static void find_tiles(struct region *region)
{
    size_t first[AXES] = {0, region->axes[1].start, region->axes[0].start};
    size_t last[AXES] = {0, first[ROWS] + region->axes[1].count - 1,
                         first[COLUMNS] + region->axes[0].count - 1};
    for (size_t axis = region->rank; axis-- > 2;) {
        struct span span = region->axes[axis];
        first[PLANES] = first[PLANES] * span.extent + span.start;
        last[PLANES] = last[PLANES] * span.extent + span.start + span.count - 1;
    }
    for (size_t axis = 0; axis < AXES; axis++) {
        size_t length = region->plan.tiling.tile[axis];
        region->first_tile[axis] = first[axis] / length;
        region->tiles[axis] = last[axis] / length + 1 - region->first_tile[axis];
    }
}

/* Gives a plane's number within the region; false if it lies outside. */
static bool place_plane(const struct region *region, size_t plane, size_t *place)
{
    *place = 0;
    for (size_t axis = 2, stride = 1; axis < region->rank; axis++) {
        struct span span = region->axes[axis];
        size_t offset = plane % span.extent - span.start;
        if (offset >= span.count)
            return false;
        *place += offset * stride;
        stride *= span.count;
        plane /= span.extent;
    }
    return true;
}

/* Gives the position of the first value of one of the region's tiles, and returns its number. */
static size_t find_tile(const struct region *region, size_t index, size_t corner[AXES])
{
    const struct tiling *tiling = &region->plan.tiling;
    size_t number = 0;
    for (size_t axis = AXES, stride = 1; axis-- > 0; stride *= tiling->tiles_along[axis]) {
        size_t along = region->first_tile[axis] + index % region->tiles[axis];
        index /= region->tiles[axis];
        corner[axis] = along * tiling->tile[axis];
        number += along * stride;
    }
    return number;
}

static void copy_plane(const struct region *region, const struct box *tile,
                       const size_t corner[AXES], size_t plane, size_t place)
{
    struct span columns = region->axes[0], rows = region->axes[1];
    size_t left = larger(corner[COLUMNS], columns.start), top = larger(corner[ROWS], rows.start);
    size_t right = smaller(corner[COLUMNS] + tile->columns, columns.start + columns.count);
    size_t bottom = smaller(corner[ROWS] + tile->rows, rows.start + rows.count);
    size_t size = tile->value_size;
    const uint8_t *from =
        tile->origin + plane * tile->plane_stride + (left - corner[COLUMNS]) * size;
    uint8_t *to =
        region->values + (place * rows.count * columns.count + left - columns.start) * size;
    for (size_t row = top; row < bottom; row++)
        memcpy(to + (row - rows.start) * columns.count * size,
               from + (row - corner[ROWS]) * tile->row_stride, (right - left) * size);
}

/* With more than three axes, a tile within the box may have no plane of the region. */
static bool decode_tile(void *context, struct workspace *work, size_t index)
{
    const struct region *region = context;
    const struct tiling *tiling = &region->plan.tiling;
    size_t corner[AXES], shape[AXES], place;
    size_t number = find_tile(region, index, corner);
    locate_tile(tiling, number, shape);
    struct box tile =
        dense_box(work->staging[0], tiling->value_size, shape[PLANES], shape[ROWS], shape[COLUMNS]);
    bool decoded = false;
    for (size_t plane = 0; plane < tile.planes; plane++) {
        if (!place_plane(region, corner[PLANES] + plane, &place))
            continue;
        if (!decoded && !haul_record_decode(work, &region->plan, &region->all, &region->records,
                                            number, &tile, false))
            return false;
        decoded = true;
        copy_plane(region, &tile, corner, plane, place);
    }
    return true;
}

enum haul_status haul_decompress_region(struct haul_codec *codec, const void *stream,
                                        size_t stream_size, const uint64_t *start,
                                        const uint64_t *count, void *values, size_t capacity,
                                        struct haul_error *error)
{
    struct region region = {.values = values};
    size_t size;
    HAUL_TRY(haul_stream_open(stream, stream_size, &region.plan, &region.records, error));
    HAUL_TRY(list_axes(&region, start, count, &size, error));
    if (capacity < size)
        return haul_fail(error, HAUL_NO_SPACE, "the region takes %zu bytes, but there are only %zu",
                         size, capacity);
    if (size == 0)
        return HAUL_OK;
    region.all = haul_tiling_portion(&region.plan.tiling, 0, SIZE_MAX);
    find_tiles(&region);
    size_t tiles = region.tiles[PLANES] * region.tiles[ROWS] * region.tiles[COLUMNS];
    HAUL_TRY(haul_codec_reserve(codec, tiles, needs_of(&region.plan), error));
    size_t damaged = haul_codec_attempt(codec, tiles, decode_tile, &region), corner[AXES];
    return damaged == tiles
               ? HAUL_OK
               : haul_records_damaged(&region.plan, find_tile(&region, damaged, corner), error);
}
