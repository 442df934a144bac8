/* Chooses how to code a tile: by interpolation, whole or plane by plane, or by the fast stages. */
#include "codec/tile.h"

#include "codec/fast.h"
#include "codec/small/payload.h"
#include "codec/stages/quantize.h"
#include "codec/tiling.h"

/* First bytes of payloads that are made of other payloads. */
enum {
    IN_BLOCKS = 0x80,
    IN_PLANES = IN_BLOCKS | STAGE_INTERPOLATE,
};

static struct box block_of(const struct box *box, const struct tiling *blocks, size_t number)
{
    size_t shape[AXES], offset = locate_tile(blocks, number, shape) / box->value_size;
    struct box block = *box;
    block.origin = line_of(box, offset / box->columns) + offset % box->columns * box->value_size;
    block.planes = shape[PLANES];
    block.rows = shape[ROWS];
    block.columns = shape[COLUMNS];
    return block;
}

static struct box plane_of(const struct box *box, size_t number)
{
    struct box plane = *box;
    plane.origin += number * box->plane_stride;
    plane.planes = 1;
    return plane;
}

/* A tile that is too large for the fast stages goes through them in blocks. */
static size_t encode_fast(struct workspace *work, const struct recipe *recipe,
                          const struct box *box, uint8_t *payload)
{
    if (box_count(box) <= MAX_TILE_LENGTH)
        return haul_fast_encode(work, recipe, box, NULL, payload);
    struct tiling blocks = haul_tiling_choose_blocks(box);
    uint8_t *out = put_integer(payload, IN_BLOCKS, 1);
    for (size_t axis = 0; axis < AXES; axis++)
        out = put_varint(out, blocks.tile[axis]);
    for (size_t number = 0; number < blocks.tile_count; number++) {
        struct box block = block_of(box, &blocks, number);
        out += haul_fast_encode(work, recipe, &block, NULL, out);
    }
    return (size_t)(out - payload);
}

/* Whether the fast stages, judged by the middle block, may take fewer than `size` bytes. They do
 * where values repeat exactly, which interpolation cannot see. */
static bool fast_is_promising(struct workspace *work, const struct recipe *recipe,
                              const struct box *box, size_t size)
{
    struct tiling blocks = haul_tiling_choose_blocks(box);
    if (blocks.tile_count == 1)
        return true;
    struct box block = block_of(box, &blocks, blocks.tile_count / 2);
    size_t sample = haul_fast_encode(work, recipe, &block, NULL, work->small.rival);
    return sample * box_count(box) < size * box_count(&block);
}

static size_t encode_whole(struct workspace *work, const struct recipe *recipe,
                           const struct box *box, uint8_t *payload)
{
    uint8_t *end = haul_small_encode(work, recipe, box, put_integer(payload, STAGE_INTERPOLATE, 1));
    if (!end)
        return encode_fast(work, recipe, box, payload);
    size_t size = (size_t)(end - payload);
    if (!fast_is_promising(work, recipe, box, size))
        return size;
    size_t rival = encode_fast(work, recipe, box, work->small.rival);
    if (rival < size)
        memcpy(payload, work->small.rival, rival);
    return smaller(rival, size);
}

static size_t encode_small(struct workspace *work, const struct recipe *recipe,
                           const struct box *box, uint8_t *payload)
{
    struct box middle = plane_of(box, box->planes / 2);
    if (box->planes == 1 || !haul_small_prefers_planes(work, recipe, box, &middle))
        return encode_whole(work, recipe, box, payload);
    uint8_t *out = put_integer(payload, IN_PLANES, 1);
    for (size_t number = 0; number < box->planes; number++) {
        struct box plane = plane_of(box, number);
        out += encode_whole(work, recipe, &plane, out);
    }
    return (size_t)(out - payload);
}

size_t haul_tile_encode(struct workspace *work, const struct recipe *recipe, const struct box *box,
                        const struct box *ahead, uint8_t *payload)
{
    bool small = recipe->stages & STAGE_INTERPOLATE;
    if (!small && box_count(box) <= MAX_TILE_LENGTH)
        return haul_fast_encode(work, recipe, box, ahead, payload);
    size_t size = (small ? encode_small : encode_fast)(work, recipe, box, payload);
    struct list values = {work->small.values, box_count(box), box->value_size};
    if (size <= values.count * values.size)
        return size;
    haul_box_gather(box, recipe->swap, values.at);
    if (recipe->stages & STAGE_QUANTIZE)
        haul_quantize_snap(work, &recipe->grid, values);
    put_bytes(put_integer(payload, 0, 1), values.at, values.count * values.size);
    return MAX_TILE_GROWTH + values.count * values.size;
}

static bool decode_blocks(struct workspace *work, const struct recipe *recipe, struct reader *in,
                          const struct box *box, bool past_cache)
{
    size_t shape[AXES];
    struct tiling blocks;
    for (size_t axis = 0; axis < AXES; axis++)
        shape[axis] = take_varint(in);
    if (!haul_tiling_adopt_blocks(box, shape, &blocks))
        return false;
    for (size_t number = 0; number < blocks.tile_count; number++) {
        struct box block = block_of(box, &blocks, number);
        unsigned stages = (unsigned)take_integer(in, 1);
        if (!haul_fast_decode(work, recipe, stages, in, &block, past_cache))
            return false;
    }
    return true;
}

static bool decode_whole(struct workspace *work, const struct recipe *recipe, unsigned stages,
                         struct reader *in, const struct box *box, bool past_cache)
{
    if (stages == STAGE_INTERPOLATE)
        return recipe->stages & stages && haul_small_decode(work, recipe, in, box);
    if (stages == 0 || box_count(box) <= MAX_TILE_LENGTH)
        return haul_fast_decode(work, recipe, stages, in, box, past_cache);
    return stages == IN_BLOCKS && decode_blocks(work, recipe, in, box, past_cache);
}

bool haul_tile_decode(struct workspace *work, const struct recipe *recipe, struct reader *in,
                      const struct box *box, bool past_cache)
{
    unsigned stages = (unsigned)take_integer(in, 1);
    if (stages != IN_PLANES || !(recipe->stages & STAGE_INTERPOLATE))
        return decode_whole(work, recipe, stages, in, box, past_cache);
    for (size_t number = 0; number < box->planes; number++) {
        struct box plane = plane_of(box, number);
        if (!decode_whole(work, recipe, (unsigned)take_integer(in, 1), in, &plane, past_cache))
            return false;
    }
    return true;
}
