#include "codec/carrier/payload.h"

#include "codec/carrier/numbers.h"

/* The first byte of the payload. */
enum {
    STORED,
    CARRIED,
};

/* Where the numbers of one part lie, dense. A value that is not complex is its own only part. */
static struct box part_of(const struct workspace *work, const struct carrier *carrier,
                          const struct box *box, size_t part)
{
    void *at = carrier->complex_values ? work->carried.parts[part] : work->carried.values;
    return dense_box(at, carrier->number->size, box->planes, box->rows, box->columns);
}

static uint8_t *encode_parts(struct workspace *work, const struct carrier *carrier,
                             const struct recipe *recipe, const struct box *box,
                             const struct box *ahead, uint8_t *out)
{
    const struct carrier_scratch *scratch = &work->carried;
    struct box first = part_of(work, carrier, box, 0), second = part_of(work, carrier, box, 1);
    if (!carrier->complex_values)
        return haul_numbers_encode(work, carrier, recipe, &first, ahead, out);
    carrier_kernels(work->kernels, first.value_size)
        ->separate(scratch->values, box_count(box), first.origin, second.origin);
    out = haul_numbers_encode(work, carrier, recipe, &first, NULL, out);
    return haul_numbers_encode(work, carrier, recipe, &second, ahead, out);
}

/* Leaves the tile in the workspace's `carried.values`. */
static bool decode_parts(struct workspace *work, const struct carrier *carrier,
                         const struct recipe *recipe, struct reader *in, const struct box *box)
{
    struct box first = part_of(work, carrier, box, 0), second = part_of(work, carrier, box, 1);
    if (!haul_numbers_decode(work, carrier, recipe, in, &first))
        return false;
    if (!carrier->complex_values)
        return true;
    if (!haul_numbers_decode(work, carrier, recipe, in, &second))
        return false;
    carrier_kernels(work->kernels, first.value_size)
        ->combine(first.origin, second.origin, box_count(box), work->carried.values);
    return true;
}

size_t haul_payload_encode(struct workspace *work, const struct carrier *carrier,
                           const struct recipe *recipe, const struct box *box,
                           const struct box *ahead, uint8_t *payload)
{
    if (is_direct(carrier))
        return haul_tile_encode(work, recipe, box, ahead, payload);
    const struct carrier_scratch *scratch = &work->carried;
    struct box numbers = box_of_parts(carrier, box);
    haul_box_gather(&numbers, carrier->swap, scratch->values);
    size_t size = (size_t)(encode_parts(work, carrier, recipe, box, ahead, scratch->payload) -
                           scratch->payload);
    size_t stored_size = box_count(box) * box->value_size;
    if (size < stored_size)
        return (size_t)(put_bytes(put_integer(payload, CARRIED, 1), scratch->payload, size) -
                        payload);
    /* Values are stored as they would have been decoded, so that none depends on its neighbours. */
    decode_parts(work, carrier, recipe, &(struct reader){scratch->payload, size, false}, box);
    put_bytes(put_integer(payload, STORED, 1), scratch->values, stored_size);
    return MAX_TILE_GROWTH + stored_size;
}

bool haul_payload_decode(struct workspace *work, const struct carrier *carrier,
                         const struct recipe *recipe, struct reader *in, const struct box *box,
                         bool past_cache)
{
    if (is_direct(carrier))
        return haul_tile_decode(work, recipe, in, box, past_cache);
    uint64_t form = take_integer(in, 1);
    const void *values = NULL;
    if (form == STORED)
        values = take_bytes(in, box_count(box) * box->value_size);
    else if (form == CARRIED && decode_parts(work, carrier, recipe, in, box))
        values = work->carried.values;
    struct box numbers = box_of_parts(carrier, box);
    if (values)
        haul_box_scatter(&numbers, carrier->swap, values);
    return values != NULL;
}
