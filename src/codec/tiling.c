#include "codec/tiling.h"

#include "base/error.h"
#include "base/integers.h"

enum {
    MAX_BAND_SIZE = 32 << 20,
    /* A tile is at least this deep and this wide where the array is. Depth and height serve the
     * predictor, and width serves the memory system. */
    WANTED_PLANES = 8,
    WANTED_COLUMNS = 1024,
    WANTED_SMALL_LENGTH = 1 << 20,
    /* A larger array is cut into this many slabs of its slowest axis and strips of columns, as far
     * as they stay this thick. */
    VAST_SIZE = 256 << 20,
    VAST_SLABS = 96,
    LEAST_SLAB = 16,
    VAST_STRIPS = 8,
    LEAST_STRIP = 512,
    MIN_MEAN_LENGTH = 1024, /* of the tiles that a caller asks for */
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

/* The most planes and rows that a tile can have while its band is within the limit. */
static void limit_by_band(const struct tiling *tiling, size_t most[AXES])
{
    const size_t *extent = tiling->extent;
    size_t band_rows = MAX_BAND_SIZE / tiling->value_size / extent[COLUMNS];
    most[PLANES] = larger(1, smaller(extent[PLANES], band_rows / extent[ROWS]));
    most[ROWS] = larger(1, smaller(extent[ROWS], band_rows));
    most[COLUMNS] = extent[COLUMNS];
}

/* Such an array is often read in part, which tiles should not make much dearer. */
static bool is_vast(const struct tiling *tiling)
{
    const size_t *extent = tiling->extent;
    return extent[PLANES] * extent[ROWS] * extent[COLUMNS] * tiling->value_size > VAST_SIZE;
}

static void shape_fast_tiles(struct tiling *tiling)
{
    const size_t *extent = tiling->extent;
    size_t *tile = tiling->tile, most[AXES];
    limit_by_band(tiling, most);
    size_t wanted = is_vast(tiling) && most[PLANES] > 1 ? WANTED_COLUMNS / 4 : WANTED_COLUMNS;
    size_t columns = larger(wanted, MAX_TILE_LENGTH / (most[PLANES] * most[ROWS]));
    tile[COLUMNS] = even_part(extent[COLUMNS], columns);
    size_t rows_in_tile = MAX_TILE_LENGTH / tile[COLUMNS];
    size_t planes = larger(WANTED_PLANES, rows_in_tile / extent[ROWS]);
    tile[PLANES] = even_part(extent[PLANES], smaller(most[PLANES], planes));
    tile[ROWS] = even_part(extent[ROWS], smaller(most[ROWS], rows_in_tile / tile[PLANES]));
}

/* Cuts the longest side into one more part until the tile is short enough. Columns count for half,
 * since long rows are quicker. */
static void shape_small_tiles(struct tiling *tiling)
{
    const size_t *extent = tiling->extent;
    size_t *tile = tiling->tile, most[AXES];
    limit_by_band(tiling, most);
    if (is_vast(tiling)) {
        size_t slowest = extent[PLANES] > 1 ? PLANES : ROWS;
        most[slowest] = smaller(most[slowest], larger(extent[slowest] / VAST_SLABS, LEAST_SLAB));
        most[COLUMNS] = larger(extent[COLUMNS] / VAST_STRIPS, LEAST_STRIP);
    }
    for (size_t axis = 0; axis < AXES; axis++)
        tile[axis] = even_part(extent[axis], smaller(most[axis], WANTED_SMALL_LENGTH));
    while (tile_length(tiling) > WANTED_SMALL_LENGTH) {
        size_t axis = tile[PLANES] >= tile[ROWS] ? PLANES : ROWS;
        axis = tile[COLUMNS] > 2 * tile[axis] ? COLUMNS : axis;
        tile[axis] = even_part(extent[axis], tile[axis] - divide_up(tile[axis], 16));
    }
}

static struct tiling shaped(struct tiling tiling, enum haul_preset preset)
{
    tiling.tile[PLANES] = tiling.tile[ROWS] = tiling.tile[COLUMNS] = 1;
    if (!is_empty(&tiling))
        (preset == HAUL_SMALL ? shape_small_tiles : shape_fast_tiles)(&tiling);
    count_tiles(&tiling);
    return tiling;
}

static bool adopt(struct tiling *tiling, const size_t tile[AXES], size_t most_values)
{
    for (size_t axis = 0; axis < AXES; axis++) {
        if (tile[axis] == 0 || tile[axis] > (is_empty(tiling) ? 1 : tiling->extent[axis]) ||
            tile[axis] > most_values)
            return false;
        tiling->tile[axis] = tile[axis];
    }
    count_tiles(tiling);
    return tile_length(tiling) <= most_values && tiling->band_size <= MAX_BAND_SIZE;
}

size_t haul_tiling_most_tiles(const struct haul_array *array)
{
    struct tiling tiling = shaped(view_in_three_axes(array), HAUL_FAST);
    const size_t *extent = tiling.extent;
    return tiling.tile_count + extent[PLANES] * extent[ROWS] * extent[COLUMNS] / MIN_MEAN_LENGTH;
}

static enum haul_status take_wish(const struct haul_array *array,
                                  const struct haul_settings *settings, struct tiling *tiling,
                                  struct haul_error *error)
{
    size_t most = settings->preset == HAUL_SMALL ? MAX_SMALL_TILE_LENGTH : MAX_TILE_LENGTH;
    size_t *tile = tiling->tile;
    for (size_t axis = 0; axis < AXES; axis++)
        tile[axis] = smaller(larger(settings->tile_shape[axis], 1), tiling->extent[axis]);
    count_tiles(tiling);
    if (tile_length(tiling) > most)
        return haul_fail(
            error, HAUL_BAD_ARGUMENT,
            "a tile of %zu x %zu x %zu is past the limit of %zu values for the preset %s",
            tile[PLANES], tile[ROWS], tile[COLUMNS], most,
            settings->preset == HAUL_SMALL ? "small" : "fast");
    if (tiling->band_size > MAX_BAND_SIZE)
        return haul_fail(error, HAUL_BAD_ARGUMENT,
                         "a tile of %zu x %zu x %zu spans more than %d MiB of this array; give it "
                         "fewer %s",
                         tile[PLANES], tile[ROWS], tile[COLUMNS], MAX_BAND_SIZE >> 20,
                         tile[PLANES] > 1 ? "planes" : "rows");
    if (tiling->tile_count > haul_tiling_most_tiles(array))
        return haul_fail(error, HAUL_BAD_ARGUMENT,
                         "a tile of %zu x %zu x %zu is too small: tiles need %d values on average",
                         tile[PLANES], tile[ROWS], tile[COLUMNS], MIN_MEAN_LENGTH);
    return HAUL_OK;
}

enum haul_status haul_tiling_choose(const struct haul_array *array,
                                    const struct haul_settings *settings, struct tiling *tiling,
                                    struct haul_error *error)
{
    const uint64_t *wish = settings->tile_shape;
    *tiling = shaped(view_in_three_axes(array), settings->preset);
    if (is_empty(tiling) || !(wish[PLANES] | wish[ROWS] | wish[COLUMNS]))
        return HAUL_OK;
    return take_wish(array, settings, tiling, error);
}

bool haul_tiling_adopt(const struct haul_array *array, const size_t tile[AXES],
                       struct tiling *tiling)
{
    *tiling = view_in_three_axes(array);
    return adopt(tiling, tile, MAX_SMALL_TILE_LENGTH);
}

static struct tiling view_of_box(const struct box *box)
{
    return (struct tiling){.value_size = box->value_size,
                           .extent = {box->planes, box->rows, box->columns}};
}

struct tiling haul_tiling_choose_blocks(const struct box *box)
{
    return shaped(view_of_box(box), HAUL_FAST);
}

bool haul_tiling_adopt_blocks(const struct box *box, const size_t block[AXES],
                              struct tiling *tiling)
{
    *tiling = view_of_box(box);
    return adopt(tiling, block, MAX_TILE_LENGTH);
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
