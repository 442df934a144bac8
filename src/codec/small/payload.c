#include "codec/small/payload.h"

#include "codec/checksum.h"
#include "codec/small/entropy.h"
#include "codec/small/mapping.h"
#include "codec/small/mask.h"
#include "codec/small/pyramid.h"
#include "codec/small/turn.h"
#include "codec/stages/quantize.h"
#include "codec/tile.h"

enum {
    MIN_LENGTH = 256, /* of a tile: the coder's states and tables take as many bytes */
    MIN_PLANE_LENGTH = 4096,
};

static bool suits(const struct box *box)
{
    return larger(box->columns, larger(box->planes, box->rows)) >= GROUP;
}

/* Where the kernels find the values: in `box` itself, unless it must be turned or swapped. */
static struct box upright(const struct workspace *work, const struct recipe *recipe,
                          const struct box *box)
{
    return recipe->swap || box->columns < GROUP ? haul_turned_box(box, work->small.values) : *box;
}

static struct box gather(const struct workspace *work, const struct recipe *recipe,
                         const struct box *box)
{
    struct box values = upright(work, recipe, box);
    if (values.origin != box->origin)
        haul_turn(box, recipe->swap, values.origin);
    return values;
}

static bool is_floating(const struct workspace *work, const struct recipe *recipe,
                        const struct box *box)
{
    struct box values = gather(work, recipe, box);
    struct mapping mapping;
    struct scale scale;
    return !haul_mapping_choose(work, recipe, &values, &mapping, &scale) || mapping.floating;
}

bool haul_small_prefers_planes(const struct workspace *work, const struct recipe *recipe,
                               const struct box *box, const struct box *plane)
{
    return !(recipe->stages & STAGE_QUANTIZE) && box_count(plane) >= MIN_PLANE_LENGTH &&
           !is_floating(work, recipe, plane) && is_floating(work, recipe, box);
}

static struct parts parts_of(const struct workspace *work, const struct box *values)
{
    return (struct parts){.heads = haul_pyramid_base(work, values),
                          .low_words = work->small.low_words,
                          .exceptions = work->small.exceptions};
}

static bool has_low_words(const struct mapping *mapping, const struct box *values)
{
    return mapping->floating && values->value_size == sizeof(double);
}

static struct box box_of_low_words(const struct parts *parts, const struct box *values)
{
    return dense_box(parts->low_words, sizeof(uint32_t), values->planes, values->rows,
                     values->columns);
}

/* Snapping makes an exception decode as it would have from a code, so that whether it is one makes
 * no difference when it is compressed again. */
static uint8_t *encode_exceptions(struct workspace *work, const struct recipe *recipe,
                                  const struct box *values, struct list exceptions, uint8_t *out)
{
    struct box list = dense_box(exceptions.at, exceptions.size, 1, 1, exceptions.count);
    if (recipe->stages & STAGE_QUANTIZE)
        haul_quantize_snap(work, &recipe->grid, exceptions);
    out = haul_mask_encode(work, values, out);
    return out + haul_tile_encode(work, &fast_and_exact, &list, NULL, out);
}

uint8_t *haul_small_encode(struct workspace *work, const struct recipe *recipe,
                           const struct box *box, uint8_t *out)
{
    if (!suits(box) || box_count(box) < MIN_LENGTH)
        return NULL;
    struct box values = gather(work, recipe, box);
    struct parts parts = parts_of(work, &values);
    struct mapping mapping;
    if (!haul_mapping_choose(work, recipe, &values, &mapping, &parts.scale))
        return NULL;
    uint8_t *exceptions_end = parts.exceptions += box_count(box) * box->value_size;
    parts.tails = haul_bits_start(work->small.tails_end);
    mapping_kernels(work->kernels, box->value_size)->take_apart(&values, &mapping, &parts);
    struct list exceptions = {parts.exceptions,
                              (size_t)(exceptions_end - parts.exceptions) / box->value_size,
                              box->value_size};
    parts.scale.has_exceptions = exceptions.count > 0;
    out = haul_mapping_put(&mapping, &parts.scale, out);
    if (parts.scale.has_exceptions)
        out = encode_exceptions(work, recipe, &values, exceptions, out);
    struct box low_words = box_of_low_words(&parts, &values);
    if (has_low_words(&mapping, &values))
        out += haul_tile_encode(work, &fast_and_exact, &low_words, NULL, out);
    if (has_tails(&mapping))
        out = haul_bits_put(&parts.tails, out);
    return haul_pyramid_encode(work, &parts, out);
}

static bool decode_exceptions(struct workspace *work, struct reader *in, const struct box *values)
{
    size_t count;
    if (!haul_mask_decode(work, in, values, &count) || count == 0)
        return false;
    struct box list = dense_box(work->small.exceptions, values->value_size, 1, 1, count);
    return haul_tile_decode(work, &fast_and_exact, in, &list, false);
}

bool haul_small_decode(struct workspace *work, const struct recipe *recipe, struct reader *in,
                       const struct box *box)
{
    if (!suits(box))
        return false;
    struct box values = upright(work, recipe, box);
    struct parts parts = parts_of(work, &values);
    struct box low_words = box_of_low_words(&parts, &values);
    struct mapping mapping;
    parts.tails = haul_bits_start(NULL);
    if (!haul_mapping_take(in, box->value_size, &mapping, &parts.scale) ||
        (parts.scale.has_exceptions && !decode_exceptions(work, in, &values)) ||
        (has_low_words(&mapping, &values) &&
         !haul_tile_decode(work, &fast_and_exact, in, &low_words, false)) ||
        (has_tails(&mapping) && !haul_bits_open(in, &parts.tails)))
        return false;
    /* Fuzzers cannot forge the coder's last states, so their builds go on with damaged heads. */
    bool sound = haul_pyramid_decode(work, in, &parts);
    if (!sound && !IS_FUZZED)
        return false;
    mapping_kernels(work->kernels, box->value_size)->put_together(&parts, &mapping, &values);
    if (values.origin != box->origin)
        haul_turn_back(values.origin, recipe->swap, box);
    return sound && haul_bits_are_spent(&parts.tails);
}
