/* Raw bits, of any width below 32 in each lane. */
#ifndef HAUL_CODEC_KERNELS_SMALL_BITS_H
#define HAUL_CODEC_KERNELS_SMALL_BITS_H

#include "codec/kernels/small/lanes.h"

/* A bit_stream, in registers. */
struct bit_lanes {
    uint8_t *at, *end;
    words spare[PARTS], count[PARTS];
};

INLINE struct bit_lanes open_bits(const struct bit_stream *stream)
{
    struct bit_lanes bits = {.at = stream->at, .end = stream->end};
    uint32_t counts[GROUP];
    for (size_t lane = 0; lane < GROUP; lane++)
        counts[lane] = bit_length(stream->spare[lane] >> 1);
    EACH_PART (part) {
        bits.count[part] = load(counts + part * LANES);
        bits.spare[part] = low_bits(load(stream->spare + part * LANES), bits.count[part]);
    }
    return bits;
}

INLINE void close_bits(const struct bit_lanes *bits, struct bit_stream *stream)
{
    stream->at = bits->at;
    EACH_PART (part)
        store(stream->spare + part * LANES, bits->spare[part] | splat(1) << bits->count[part]);
}

/* A damaged stream that runs out stays one byte past its end, so that it can never pass for spent.
 * A vector can be read there: the lanes' first values follow, and then at least a checksum. */
INLINE uint8_t *advance_within(uint8_t *at, size_t size, uint8_t *end)
{
    return at + size <= end ? at + size : end + 1;
}

/* `value` has no bits beyond `width`. */
INLINE void put_bits(struct bit_lanes *bits, size_t part, words value, words width)
{
    words spare = bits->spare[part], total = bits->count[part] + width, left = total & 31;
    lane_set full = lanes_below(splat(31), total);
    words word = spare << (-bits->count[part] & 31) | value >> left;
    bits->at = put_before(bits->at, full, word, sizeof(uint32_t));
    bits->spare[part] = low_bits(value | spare << width, left);
    bits->count[part] = left;
}

INLINE words take_bits(struct bit_lanes *bits, size_t part, words width)
{
    words spare = bits->spare[part], count = bits->count[part];
    lane_set short_of_bits = lanes_below(count, width);
    __builtin_prefetch(bits->at + 1024);
    words word = expand(short_of_bits, load(bits->at));
    bits->at = advance_within(bits->at, count_lanes(short_of_bits) * sizeof(uint32_t), bits->end);
    bits->spare[part] = pick(short_of_bits, word >> (width - count), spare >> width);
    bits->count[part] = (count - width) & 31;
    return low_bits(spare | word << count, width);
}

#endif
