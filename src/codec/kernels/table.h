/* Builds the table named KERNELS from the primitives that precede this header. */

#include "codec/kernels/bits.h"
#include "codec/kernels/blocks.h"
#include "codec/kernels/small/decode.h"
#include "codec/kernels/small/encode.h"
#include "codec/kernels/small/halve.h"
#include "codec/kernels/small/probe.h"

#define WORD_BITS 16
#include "codec/kernels/words.h"
#undef WORD_BITS
#define WORD_BITS 32
#include "codec/kernels/words.h"
#undef WORD_BITS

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
    .f32 = {quantize_32, quantize_marking_32, snap_32, dequantize_32, patch_32, survey_32},
    .f64 = {quantize_64, quantize_marking_64, snap_64, dequantize_64, patch_64, survey_64},
    .carry_f32 = {widen_32, narrow_32, separate_32, combine_32, screen_32, confine_all_32,
                  shorten_32, lengthen_32, logarithm_32, exponential_32, squared_error_32},
    .carry_f64 = {widen_64, narrow_64, separate_64, combine_64, screen_64, confine_all_64,
                  shorten_64, lengthen_64, logarithm_64, exponential_64, squared_error_64},
    .u16 = {hold_16, block_cost_16, word_cost_16, pack_16, unpack_16},
    .u32 = {hold_32, block_cost_32, word_cost_32, pack_32, unpack_32},
    .small = {.f32 = {measure_32, take_apart_32, put_together_32},
              .f64 = {measure_64, take_apart_64, put_together_64},
              .copy_even_bits = copy_even_bits,
              .copy_even_heads = copy_even_heads,
              .probe = probe_pass,
              .encode_pass = encode_pass,
              .decode_pass = decode_pass,
              .correlate = correlate,
              .encode_numbers = encode_numbers,
              .decode_numbers = decode_numbers,
              .count_from = count_from,
              .write_entries = write_entries},
    .split = split,
    .join = join,
    .scan = scan,
    .fold = fold_words,
    .unfold = unfold_words,
    .planes_size = planes_size,
    .checksum = checksum,
};
