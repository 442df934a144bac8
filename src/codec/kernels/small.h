/* The inner loops of the preset `small`. Scratch arrays have a group's room on either side. */
#ifndef HAUL_CODEC_KERNELS_SMALL_H
#define HAUL_CODEC_KERNELS_SMALL_H

#include "codec/box.h"
#include "codec/small/parts.h"

/* For one type of real. */
struct mapping_kernels {
    /* Shrinks the window to the values in it, and gives the OR of their top 32 bits. */
    uint32_t (*measure)(const struct box *box, struct window *window);
    void (*take_apart)(const struct box *box, const struct mapping *mapping, struct parts *parts);
    void (*put_together)(struct parts *parts, const struct mapping *mapping, const struct box *box);
};

struct small_kernels {
    struct mapping_kernels f32, f64;

    /* From `whole` to `known`: the heads, or the bits of the mask. */
    void (*copy_even_heads)(const struct view *whole, const struct view *known);
    void (*copy_even_bits)(const struct view *whole, const struct view *known);

    /* Each returns the end of what it wrote. */
    struct observations *(*probe)(const struct pass *pass, const struct probe *probe,
                                  struct observations *seen);
    uint32_t *(*encode_pass)(const struct pass *pass, uint32_t *entries);
    void (*decode_pass)(const struct pass *pass, struct coder *coder);
    /* Sums the product of each feature with itself and all that follow it. */
    void (*correlate)(const struct observations *seen, size_t count,
                      double products[FEATURES][FEATURES + 1]);

    /* Between whole numbers below 2^23 and entries of one context, in place. */
    void (*encode_numbers)(uint32_t *numbers, size_t groups);
    void (*decode_numbers)(struct coder *coder, uint32_t *numbers, size_t groups);

    /* Counts the symbols that are at least the `first` of their context, which should be few. */
    void (*count_from)(const uint32_t *entries, size_t groups, const uint32_t first[CONTEXTS],
                       uint32_t counts[SYMBOLS]);
    void (*write_entries)(const uint32_t *entries, size_t groups, struct coder *coder);
};

#endif
