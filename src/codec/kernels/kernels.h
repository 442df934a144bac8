/* The codec's inner loops, as one table for each instruction set.
 *
 * Unless it takes a box, a kernel works on scratch arrays, which it may read and write up to a
 * block beyond `count`. An array that is predicted also has zeros before it, as far back as the
 * sum of the lags; an array of values has one readable value before it. */
#ifndef HAUL_CODEC_KERNELS_H
#define HAUL_CODEC_KERNELS_H

#include "base/cpu.h"
#include "codec/box.h"
#include "codec/kernels/carriers.h"
#include "codec/kernels/prefetch.h"
#include "codec/kernels/small.h"
#include "codec/rules/choices.h"
#include "codec/rules/extremes.h"

#include <shorthaul/codec.h>

enum {
    PACK_OVERRUN = 128,   /* bytes that packing may overwrite after its output */
    MIN_SPAN_LENGTH = 32, /* of a box given to a kernel: the longest vector */
};

/* Stretches [starts[i], ends[i]) of a tile, in order. */
struct stretches {
    uint16_t *starts, *ends;
    size_t count;
};

/* Codes of 2 or 4 bytes lie in `low`. Those of 8 bytes have their upper halves in `high`. */
struct codes {
    size_t size;
    void *low;
    uint32_t *high;
};

/* Kernels on values, for one type. Those that take `ahead` advance it as they go. */
struct value_kernels {
    /* Quantises to codes of 2 or 4 bytes, but gives up and returns false if any value misses.
     * It takes every value to be valid. */
    bool (*quantize)(const struct box *box, const struct quantizer *quantizer, struct codes codes,
                     struct prefetcher *ahead);
    /* Quantises, and lists the stretches of equal values that miss, or are or become invalid. */
    void (*quantize_marking)(const void *values, size_t count, const struct quantizer *quantizer,
                             struct codes codes, struct stretches *misses);
    /* Replaces each value that does not miss by what the decoder would rebuild, or by the end of
     * the valid range if that is nearer. */
    void (*snap)(void *values, size_t count, const struct quantizer *quantizer);
    void (*dequantize)(struct codes codes, const struct quantizer *quantizer, const struct box *box,
                       bool past_cache);
    /* Sets each stretch of `values` to its own element of `patches`. */
    void (*patch)(void *values, const struct stretches *stretches, const void *patches);
    /* Widens `extremes` by the valid finite values. It reads exactly `count`. */
    void (*survey)(const void *values, size_t count, const struct validity *validity,
                   struct extremes *extremes);
};

/* Kernels on words of one size, whose arithmetic wraps. */
struct word_kernels {
    /* Sets each stretch to the word before it, so that it costs nothing to predict. */
    void (*hold)(void *target, const struct stretches *stretches);

    /* Costs in 1/COST_UNIT bits, summed over the sample: of each block's largest residual, and of
     * every single difference at `lag`. */
    uint32_t (*block_cost)(const void *source, const struct sample *sample,
                           const struct predictor *predictor);
    uint32_t (*word_cost)(const void *source, const struct sample *sample, size_t lag);

    /* Packs residuals, or with a NULL predictor the words themselves, and returns the end of the
     * planes. */
    uint8_t *(*pack)(const void *source, size_t count, const struct predictor *predictor,
                     struct prefetcher *ahead, uint16_t *widths, uint8_t *planes);
    /* The widths must be valid, and the planes all present. */
    void (*unpack)(const uint8_t *planes, const uint16_t *widths, size_t count,
                   const struct predictor *predictor, struct prefetcher *ahead, void *target);
};

struct kernels {
    struct value_kernels f32, f64;
    struct carrier_kernels carry_f32, carry_f64;
    struct word_kernels u16, u32;
    struct small_kernels small;

    /* Between 64-bit values and their halves. */
    void (*split)(const void *values, size_t count, uint32_t *low, uint32_t *high);
    void (*join)(const uint32_t *low, const uint32_t *high, size_t count, void *values);

    /* Gives the OR of the words, and how often the top bit changes from one to the next. */
    uint32_t (*scan)(const uint32_t *source, size_t count, size_t *sign_changes);
    void (*fold)(const uint32_t *source, size_t count, struct fold fold, uint32_t *folded);
    void (*unfold)(const uint32_t *folded, size_t count, struct fold fold, uint32_t *target);

    /* The bytes of planes that `widths` call for, or SIZE_MAX if one is too large. */
    size_t (*planes_size)(const uint16_t *widths, size_t count, unsigned max_width);

    uint64_t (*checksum)(const void *bytes, size_t size);
};

/* The CPU must have `isa`. */
const struct kernels *haul_kernels(enum haul_isa isa);

extern const struct kernels haul_kernels_portable, haul_kernels_neon, haul_kernels_avx2,
    haul_kernels_avx512, haul_kernels_avx512_gfni;

static inline const struct value_kernels *value_kernels(const struct kernels *kernels,
                                                        size_t value_size)
{
    return value_size == sizeof(float) ? &kernels->f32 : &kernels->f64;
}

static inline const struct carrier_kernels *carrier_kernels(const struct kernels *kernels,
                                                            size_t real_size)
{
    return real_size == sizeof(float) ? &kernels->carry_f32 : &kernels->carry_f64;
}

static inline const struct mapping_kernels *mapping_kernels(const struct kernels *kernels,
                                                            size_t value_size)
{
    return value_size == sizeof(float) ? &kernels->small.f32 : &kernels->small.f64;
}

static inline const struct word_kernels *word_kernels(const struct kernels *kernels,
                                                      size_t word_size)
{
    return word_size == sizeof(uint16_t) ? &kernels->u16 : &kernels->u32;
}

#endif
