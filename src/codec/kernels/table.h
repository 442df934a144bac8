/* Builds the table named KERNELS from the primitives that precede this header. */

#include "codec/kernels/bits.h"
#include "codec/kernels/pack.h"
#include "codec/kernels/unpack.h"

#define REAL_BITS 32
#include "codec/kernels/values.h"
#undef REAL_BITS
#define REAL_BITS 64
#include "codec/kernels/values.h"
#undef REAL_BITS

/* Inlined, XXH3 uses the vectors of this instruction set. */
#define XXH_INLINE_ALL
#include <xxhash.h>

static uint64_t checksum(const void *data, size_t size)
{
    return XXH3_64bits(data, size);
}

const struct kernels KERNELS = {
    .f32 = {quantize_32, quantize_marking_32, dequantize_32, patch_32, survey_32},
    .f64 = {quantize_64, quantize_marking_64, dequantize_64, patch_64, survey_64},
    .split = split,
    .join = join,
    .scan = scan,
    .fold = fold_words,
    .unfold = unfold_words,
    .hold = hold,
    .block_cost = block_cost,
    .word_cost = word_cost,
    .pack = pack,
    .unpack = unpack,
    .planes_size = planes_size,
    .checksum = checksum,
};
