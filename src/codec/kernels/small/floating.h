/* Splits the top word of a real, exactly, into a count of steps and the bits below a step.
 *
 * The count is 0 for +0, and otherwise one more than the whole steps in the magnitude, with the
 * real's sign. Unlike the bits of a real it is linear, so it interpolates across zero. */
#ifndef HAUL_CODEC_KERNELS_SMALL_FLOATING_H
#define HAUL_CODEC_KERNELS_SMALL_FLOATING_H

#include "codec/kernels/small/bits.h"

struct floating {
    words exponent, fraction_bits, zero_bits, base;
};

INLINE struct floating floating_of(const struct mapping *mapping, unsigned fraction_bits)
{
    return (struct floating){splat(mapping->exponent), splat(fraction_bits - mapping->zero_bits),
                             splat(mapping->zero_bits), splat((uint32_t)mapping->base)};
}

struct head_and_tail {
    words head, tail, width;
};

/* A magnitude below one step is all tail. */
INLINE words tail_width(const struct floating *form, words count, words leading_bit)
{
    words width = min_words(form->fraction_bits - leading_bit, 31 - form->zero_bits);
    return keep(lanes_below(splat(0), count), width);
}

INLINE struct head_and_tail split_floating(const struct floating *form, words word)
{
    words magnitude = (word & INT32_MAX) >> form->zero_bits, negative = sign_mask(word);
    words exponent = magnitude >> form->fraction_bits;
    lane_set tiny = lanes_below(exponent, form->exponent);
    words leading_bit = pick(tiny, top_bit(splat(0)), exponent - form->exponent);
    words width = tail_width(form, word, leading_bit);
    words significand = low_bits(magnitude, form->fraction_bits) | splat(1) << form->fraction_bits;
    words count = pick(tiny, min_words(word, splat(1)), (significand >> width) + 1);
    return (struct head_and_tail){((count ^ negative) - negative) - form->base,
                                  low_bits(magnitude, width), width};
}

INLINE words take_floating(const struct floating *form, words head, lane_set live,
                           struct bit_lanes *tails, size_t part)
{
    words signed_count = keep(live, head + form->base), negative = sign_mask(signed_count);
    words count = (signed_count ^ negative) - negative, leading_bit = top_bit(count - 1);
    words width = tail_width(form, count, leading_bit);
    /* The significand's leading bit adds the last 1 to the exponent. */
    words top =
        ((count - 1) << width) + ((leading_bit + form->exponent - 1) << form->fraction_bits);
    words magnitude = keep(lanes_below(splat(1), count), top) | take_bits(tails, part, width);
    return magnitude << form->zero_bits | negative << 31;
}

#endif
