#include "codec/tiling.h"

#include "base/integers.h"
#include "codec/workspace.h"

enum {
    MAX_BAND_SIZE = 32 << 20,
    /* A tile is at least this deep and this wide where the array is. Depth and height serve the
     * predictor, and width serves the memory system. */
    WANTED_PLANES = 8,
    WANTED_COLUMNS = 1024,
};

/* Axes of length 1 are dropped, and all but the two fastest are merged into planes. */
static struct tiling view_in_three_axes(const struct haul_array *array)
{
    struct tiling tiling = {.value_size = haul_type_size(array->type), .extent = {1, 1, 1}};
    size_t axis = COLUMNS;
    for (unsigned step = 0; step < array->rank; step++) {
        size_t length = array->shape[array->fortran_order ? step : array->rank - 1 - step];
        tiling.extent[axis] *= length;
        axis -= length != 1 && axis > PLANES;
    }
    return tiling;
}

static bool is_empty(const struct tiling *tiling)
{
    return !tiling->extent[PLANES] || !tiling->extent[ROWS] || !tiling->extent[COLUMNS];
}

static void count_tiles(struct tiling *tiling)
{
    tiling->tile_count = 1;
    tiling->tiles_per_band = 1;
    tiling->band_size = tiling->value_size;
    bool spanned = false; /* a slower axis of the tile is thick, so a band takes all of this one */
    for (size_t axis = 0; axis < AXES; axis++) {
        tiling->tiles_along[axis] = divide_up(tiling->extent[axis], tiling->tile[axis]);
        tiling->tile_count *= tiling->tiles_along[axis];
        tiling->tiles_per_band *= spanned ? tiling->tiles_along[axis] : 1;
        tiling->band_size *= spanned ? tiling->extent[axis] : tiling->tile[axis];
        spanned |= tiling->tile[axis] > 1;
    }
}

/* The length, at most `limit`, that cuts `extent` into the fewest and most even parts. */
static size_t even_part(size_t extent, size_t limit)
{
    return extent <= limit ? extent : divide_up(extent, divide_up(extent, larger(limit, 1)));
}

static void shape_tiles(struct tiling *tiling)
{
    const size_t *extent = tiling->extent;
    size_t *tile = tiling->tile;
    size_t band_rows = MAX_BAND_SIZE / tiling->value_size / extent[COLUMNS];
    size_t most_rows = larger(1, smaller(extent[ROWS], band_rows));
    size_t most_planes = larger(1, smaller(extent[PLANES], band_rows / extent[ROWS]));
    size_t columns = larger(WANTED_COLUMNS, MAX_TILE_LENGTH / (most_planes * most_rows));
    tile[COLUMNS] = even_part(extent[COLUMNS], columns);
    size_t rows_in_tile = MAX_TILE_LENGTH / tile[COLUMNS];
    size_t planes = larger(WANTED_PLANES, rows_in_tile / extent[ROWS]);
    tile[PLANES] = even_part(extent[PLANES], smaller(most_planes, planes));
    tile[ROWS] = even_part(extent[ROWS], smaller(most_rows, rows_in_tile / tile[PLANES]));
}

struct tiling haul_tiling_choose(const struct haul_array *array)
{
    struct tiling tiling = view_in_three_axes(array);
    tiling.tile[PLANES] = tiling.tile[ROWS] = tiling.tile[COLUMNS] = 1;
    if (!is_empty(&tiling))
        shape_tiles(&tiling);
    count_tiles(&tiling);
    return tiling;
}

bool haul_tiling_adopt(const struct haul_array *array, const size_t tile[AXES],
                       struct tiling *tiling)
{
    *tiling = view_in_three_axes(array);
    size_t length = 1;
    for (size_t axis = 0; axis < AXES; axis++) {
        if (tile[axis] == 0 || tile[axis] > (is_empty(tiling) ? 1 : tiling->extent[axis]) ||
            tile[axis] > MAX_TILE_LENGTH)
            return false;
        tiling->tile[axis] = tile[axis];
        length *= tile[axis];
    }
    count_tiles(tiling);
    return length <= MAX_TILE_LENGTH && tiling->band_size <= MAX_BAND_SIZE;
}

struct portion haul_tiling_portion(const struct tiling *tiling, size_t first_tile, size_t size)
{
    struct portion portion = {.first_tile = first_tile};
    if (first_tile == tiling->tile_count)
        return portion;
    size_t bands_left = (tiling->tile_count - first_tile) / tiling->tiles_per_band;
    size_t bands = smaller(bands_left, larger(1, size / tiling->band_size));
    size_t shape[AXES];
    portion.tile_count = bands * tiling->tiles_per_band;
    portion.offset = locate_tile(tiling, first_tile, shape);
    portion.size = locate_tile(tiling, first_tile + portion.tile_count, shape) - portion.offset;
    return portion;
}

struct box haul_tiling_box(const struct tiling *tiling, const struct portion *portion,
                           const void *values, size_t number)
{
    size_t shape[AXES];
    size_t offset = locate_tile(tiling, number, shape) - portion->offset;
    struct box box = dense_box((const uint8_t *)values + offset, tiling->value_size, shape[PLANES],
                               shape[ROWS], shape[COLUMNS]);
    size_t row_stride = tiling->extent[COLUMNS] * tiling->value_size;
    if (box.planes > 1 || box.rows > 1) {
        box.row_stride = row_stride;
        box.plane_stride = row_stride * (box.planes > 1 ? tiling->extent[ROWS] : box.rows);
    }
    return box;
}
