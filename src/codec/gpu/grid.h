/* The arithmetic of the grid, in the array's own type. */
#ifndef HAUL_CODEC_GPU_GRID_H
#define HAUL_CODEC_GPU_GRID_H

#include "codec/gpu/work.h"

PORTABLE uint64_t round_to_sum(const struct quantizer *grid, uint32_t size, uint64_t bits)
{
    if (size == 4)
        return bits_of_float(float_of_bits((uint32_t)bits) * (float)grid->inverse +
                             (float)grid->magic);
    return bits_of_double(double_of_bits(bits) * grid->inverse + grid->magic);
}

PORTABLE uint64_t rebuild(const struct quantizer *grid, uint32_t size, uint64_t sum)
{
    if (size == 4)
        return bits_of_float((float_of_bits((uint32_t)sum) - (float)grid->magic) *
                             (float)grid->step);
    return bits_of_double((double_of_bits(sum) - grid->magic) * grid->step);
}

/* Whether `rebuilt` cannot stand for the value. Without `exceptions`, all are taken to be valid. */
PORTABLE bool misses(const struct quantizer *grid, uint32_t size, uint64_t bits, uint64_t sum,
                     uint64_t rebuilt, bool exceptions)
{
    bool missed;
    if (size == 4) {
        float error = float_of_bits((uint32_t)rebuilt) - float_of_bits((uint32_t)bits);
        missed = (error > (float)grid->bound) | (-error > (float)grid->bound) |
                 ((uint32_t)((sum ^ grid->window) & grid->fixed_bits) != 0);
    } else {
        missed = (fabs(double_of_bits(rebuilt) - double_of_bits(bits)) > grid->bound) |
                 (((sum ^ grid->window) & grid->fixed_bits) != 0);
    }
    return missed || (exceptions && !(is_valid(&grid->validity, number_of(bits, size)) &&
                                      is_valid(&grid->validity, number_of(rebuilt, size))));
}

/* Moves a value to the grid, or to the end of the valid range before it, where that is allowed. */
PORTABLE uint64_t snap(GLOBAL const struct job *job, uint32_t size, uint64_t bits)
{
    const struct quantizer copy = job->whole, *whole = &copy;
    const struct validity *validity = &whole->validity;
    uint64_t sum = round_to_sum(whole, size, bits), rebuilt = rebuild(whole, size, sum);
    double number = number_of(rebuilt, size);
    if (validity->limited && (number < validity->lowest || number > validity->highest)) {
        number = number > validity->highest ? validity->highest : validity->lowest;
        rebuilt = size == 4 ? bits_of_float((float)number) : bits_of_double(number);
    }
    return misses(whole, size, bits, sum, rebuilt, has_exceptions(validity)) ? bits : rebuilt;
}

/* Codes of 8 bytes are 2^32 high + low, with `low` signed too. */
struct codes {
    struct list low, high;
    bool has_high;
};

PORTABLE struct codes codes_in(struct work work, uint32_t count, uint32_t size)
{
    struct codes codes = {low_words(work, count, size == 2 ? 2 : 4),
                          list_in(work, HIGH_WORDS, count, 4), size == 8};
    return codes;
}

PORTABLE void set_code(struct codes codes, uint32_t index, uint64_t code)
{
    set_word(codes.low, index, (uint32_t)code);
    if (codes.has_high)
        set_word(codes.high, index, (uint32_t)((code + 0x80000000U) >> 32));
}

PORTABLE uint64_t code_at(struct codes codes, uint32_t index)
{
    uint32_t low = word_at(codes.low, index);
    uint64_t code = (uint64_t)(int64_t)(codes.low.size == 2 ? (int16_t)low : (int32_t)low);
    return codes.has_high ? code + ((uint64_t)word_at(codes.high, index) << 32) : code;
}

#endif
