#include "codec/carrier/payload.h"

#include "codec/carrier/numbers.h"

/* The first byte of the payload. */
enum {
    STORED,
    CARRIED,
};

static struct box part_of(const struct workspace *work, const struct box *box, size_t part)
{
    return dense_box(work->carried.parts[part], box->value_size / 2, box->planes, box->rows,
                     box->columns);
}

/* Here and in decode_parts, `box` is in the host's byte order. */
static uint8_t *encode_parts(struct workspace *work, const struct carrier *carrier,
                             const struct recipe *recipe, const struct box *box,
                             const struct box *ahead, uint8_t *out)
{
    if (!carrier->complex_values)
        return haul_numbers_encode(work, carrier, recipe, box, ahead, out);
    struct box first = part_of(work, box, 0), second = part_of(work, box, 1);
    size_t done = 0;
    for (struct spans span = first_span(box); span.left; next_span(&span)) {
        carrier_kernels(work->kernels, first.value_size)
            ->separate(span.at, span.length, first.origin + done, second.origin + done);
        done += span.length * first.value_size;
    }
    out = haul_numbers_encode(work, carrier, recipe, &first, NULL, out);
    return haul_numbers_encode(work, carrier, recipe, &second, ahead, out);
}

static bool decode_parts(struct workspace *work, const struct carrier *carrier,
                         const struct recipe *recipe, struct reader *in, const struct box *box)
{
    if (!carrier->complex_values)
        return haul_numbers_decode(work, carrier, recipe, in, box);
    struct box first = part_of(work, box, 0), second = part_of(work, box, 1);
    if (!haul_numbers_decode(work, carrier, recipe, in, &first) ||
        !haul_numbers_decode(work, carrier, recipe, in, &second))
        return false;
    size_t done = 0;
    for (struct spans span = first_span(box); span.left; next_span(&span)) {
        carrier_kernels(work->kernels, first.value_size)
            ->combine(first.origin + done, second.origin + done, span.length, span.at);
        done += span.length * first.value_size;
    }
    return true;
}

/* A tile is worked on where it lies, unless its bytes must be swapped or its spans are too short
 * for vectors. Then it is copied to the workspace. */
static bool needs_copy(const struct carrier *carrier, const struct box *box)
{
    return carrier->swap || first_span(box).length < MIN_SPAN_LENGTH;
}

size_t haul_payload_encode(struct workspace *work, const struct carrier *carrier,
                           const struct recipe *recipe, const struct box *box,
                           const struct box *ahead, uint8_t *payload)
{
    if (is_direct(carrier))
        return haul_tile_encode(work, recipe, box, ahead, payload);
    struct box dense = dense_box_like(box, work->carried.values);
    if (needs_copy(carrier, box)) {
        struct box numbers = box_of_parts(carrier, box);
        haul_box_gather(&numbers, carrier->swap, dense.origin);
        box = &dense;
    }
    uint8_t *parts = work->carried.payload;
    size_t size = (size_t)(encode_parts(work, carrier, recipe, box, ahead, parts) - parts);
    size_t stored_size = box_count(box) * box->value_size;
    if (size < stored_size)
        return (size_t)(put_bytes(put_integer(payload, CARRIED, 1), parts, size) - payload);
    /* Values are stored as they would have been decoded, so that none depends on its neighbours. */
    decode_parts(work, carrier, recipe, &(struct reader){parts, size, false}, &dense);
    put_bytes(put_integer(payload, STORED, 1), dense.origin, stored_size);
    return MAX_TILE_GROWTH + stored_size;
}

bool haul_payload_decode(struct workspace *work, const struct carrier *carrier,
                         const struct recipe *recipe, struct reader *in, const struct box *box,
                         bool past_cache)
{
    if (is_direct(carrier))
        return haul_tile_decode(work, recipe, in, box, past_cache);
    uint64_t form = take_integer(in, 1);
    if (form == CARRIED && !needs_copy(carrier, box))
        return decode_parts(work, carrier, recipe, in, box);
    struct box dense = dense_box_like(box, work->carried.values);
    const void *values = NULL;
    if (form == STORED)
        values = take_bytes(in, box_count(box) * box->value_size);
    else if (form == CARRIED && decode_parts(work, carrier, recipe, in, &dense))
        values = dense.origin;
    struct box numbers = box_of_parts(carrier, box);
    if (values)
        haul_box_scatter(&numbers, carrier->swap, values);
    return values != NULL;
}
