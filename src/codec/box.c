#include "codec/box.h"

#include "base/bytes.h"

static void copy_values(uint8_t *to, const uint8_t *from, size_t count, size_t value_size,
                        bool swap)
{
    if (!swap || value_size == 1)
        memcpy(to, from, count * value_size);
    else if (value_size == 2)
        for (size_t at = 0; at < 2 * count; at += 2)
            put_integer(to + at, __builtin_bswap16((uint16_t)load_integer(from + at, 2)), 2);
    else if (value_size == 4)
        for (size_t at = 0; at < 4 * count; at += 4)
            put_integer(to + at, __builtin_bswap32((uint32_t)load_integer(from + at, 4)), 4);
    else
        for (size_t at = 0; at < 8 * count; at += 8)
            put_integer(to + at, __builtin_bswap64(load_integer(from + at, 8)), 8);
}

void haul_box_gather(const struct box *box, bool swap, void *dense)
{
    uint8_t *to = dense;
    for (struct spans span = first_span(box); span.left; next_span(&span)) {
        copy_values(to, span.at, span.length, box->value_size, swap);
        to += span.length * box->value_size;
    }
}

void haul_box_scatter(const struct box *box, bool swap, const void *dense)
{
    const uint8_t *from = dense;
    for (struct spans span = first_span(box); span.left; next_span(&span)) {
        copy_values(span.at, from, span.length, box->value_size, swap);
        from += span.length * box->value_size;
    }
}
