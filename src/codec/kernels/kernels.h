/* The codec's inner loops, as one table for each instruction set.
 *
 * Unless it takes a box, a kernel works on scratch arrays, which it may read and write up to a
 * block beyond `count`. An array that is predicted also has zeros before it, as far back as the
 * sum of the lags; an array of values has one readable value before it. */
#ifndef HAUL_CODEC_KERNELS_H
#define HAUL_CODEC_KERNELS_H

#include "base/cpu.h"
#include "codec/box.h"
#include "codec/extremes.h"

#include <shorthaul/codec.h>

/* Loops are specialised by inlining them with constant arguments. */
#define INLINE static inline __attribute__((always_inline))

enum {
    BLOCK_LENGTH = 32,  /* words that share a width */
    PLANE_SIZE = 4,     /* bytes: one bit of each word of a block */
    MAX_WIDTH = 32,     /* planes in a block */
    PACK_OVERRUN = 128, /* bytes that packing may overwrite after its output */
    MAX_LAGS = 3,
    MIN_SPAN_LENGTH = 16, /* of a box given to a kernel: the longest vector */
};

/* The Lorenzo predictor: the residual is the words, differenced once at each lag. */
struct predictor {
    unsigned lag_count;
    size_t lags[MAX_LAGS];
};

/* Adding `magic`, a number whose ulp is 1, rounds x / step to a whole code and leaves that code in
 * the low bits of the sum. So one addition replaces a conversion, whose overflow differs between
 * CPUs, and the high bits of the sum show whether the code is in range. Each double here is
 * exactly a value of the array's type. */
struct quantizer {
    double step, inverse, bound, magic;
    uint64_t fixed_bits; /* those that the sum must share with `magic` */
    uint64_t origin;     /* the bits of the sum that becomes word 0 */
    unsigned fill_count;
    double fills[HAUL_MAX_FILLS];
};

/* An exact rearrangement of floating-point bits that makes their differences small. */
struct fold {
    unsigned shift; /* low bits dropped, since they are zero in every word */
    bool sign_last; /* the top bit moves to the bottom */
    uint32_t base;  /* subtracted afterwards */
};

/* Stretches [starts[i], ends[i]) of a tile, in order. */
struct stretches {
    uint32_t *starts, *ends;
    size_t count;
};

/* Blocks that stand for a whole array: `count` of them, from word `first`, `stride` apart. */
struct sample {
    size_t first, stride, count;
};

/* Kernels on values, for one type. `high` holds the upper halves of 64-bit words, or is NULL. */
struct value_kernels {
    /* Quantises, and returns false as soon as any value misses. It does not look for fills. */
    bool (*quantize)(const struct box *box, const struct quantizer *quantizer, uint32_t *low);
    /* Quantises, and lists the stretches of equal values that miss or involve a fill. */
    void (*quantize_marking)(const void *values, size_t count, const struct quantizer *quantizer,
                             uint32_t *low, uint32_t *high, struct stretches *misses);
    void (*dequantize)(const uint32_t *low, const uint32_t *high, const struct quantizer *quantizer,
                       const struct box *box);
    /* Sets each stretch of `values` to its own element of `patches`. */
    void (*patch)(void *values, const struct stretches *stretches, const void *patches);
    /* Widens `extremes` by the finite values that are not fills. It reads exactly `count`. */
    void (*survey)(const void *values, size_t count, const double *fills, unsigned fill_count,
                   struct extremes *extremes);
};

struct kernels {
    struct value_kernels f32, f64;

    /* Between 64-bit values and their halves. */
    void (*split)(const void *values, size_t count, uint32_t *low, uint32_t *high);
    void (*join)(const uint32_t *low, const uint32_t *high, size_t count, void *values);

    /* Gives the OR of the words, and how often the top bit changes from one to the next. */
    uint32_t (*scan)(const uint32_t *source, size_t count, size_t *sign_changes);
    void (*fold)(const uint32_t *source, size_t count, struct fold fold, uint32_t *folded);
    void (*unfold)(const uint32_t *folded, size_t count, struct fold fold, uint32_t *target);

    /* Sets each stretch to the word before it, so that it costs nothing to predict. */
    void (*hold)(uint32_t *target, const struct stretches *stretches);

    /* Costs in 1/COST_UNIT bits, summed over the sample: of a block's largest residual, and of each
     * single difference at `lag`. */
    uint32_t (*block_cost)(const uint32_t *source, struct sample sample,
                           const struct predictor *predictor);
    uint32_t (*word_cost)(const uint32_t *source, struct sample sample, size_t lag);

    /* Packs residuals, or with a NULL predictor the words themselves, and returns the end of the
     * planes. Meanwhile it draws `ahead`, if there is one, into the cache. */
    uint8_t *(*pack)(const uint32_t *source, size_t count, const struct predictor *predictor,
                     const struct box *ahead, uint32_t *widths, uint8_t *planes);
    /* The widths must be valid, and the planes all present. */
    void (*unpack)(const uint8_t *planes, const uint32_t *widths, size_t count,
                   const struct predictor *predictor, const struct box *ahead, uint32_t *target);
    /* The bytes of planes that `widths` call for, or SIZE_MAX if one is too large. */
    size_t (*planes_size)(const uint32_t *widths, size_t count);

    uint64_t (*checksum)(const void *bytes, size_t size);
};

#define COST_UNIT 16

/* The CPU must have `isa`. */
const struct kernels *haul_kernels(enum haul_isa isa);

extern const struct kernels haul_kernels_portable, haul_kernels_neon, haul_kernels_avx2,
    haul_kernels_avx512, haul_kernels_avx512_gfni;

static inline const struct value_kernels *kernels_for(const struct kernels *kernels,
                                                      size_t value_size)
{
    return value_size == sizeof(float) ? &kernels->f32 : &kernels->f64;
}

#endif
