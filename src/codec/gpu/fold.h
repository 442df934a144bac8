/* The fold stage. */
#ifndef HAUL_CODEC_GPU_FOLD_H
#define HAUL_CODEC_GPU_FOLD_H

#include "codec/gpu/lorenzo.h"

PORTABLE GLOBAL uint32_t *half_of_value(struct values values, uint32_t index, uint32_t part)
{
    return (GLOBAL uint32_t *)(values.at + index * values.size) + part;
}

PORTABLE void encode_folded(struct work work, struct values values, const struct predictor *axes,
                            struct writer *out)
{
    struct list words = low_words(work, values.count, 4);
    for (uint32_t part = 0; part < values.size / 4; part++) {
        uint32_t seen = 0, sign_changes = 0;
        FOR_EACH (index, values.count) {
            uint32_t word = *half_of_value(values, index, part);
            seen |= word;
            sign_changes += (word ^ *half_of_value(values, index - (index > 0), part)) >> 31;
        }
        seen = reduce(work, UNION, seen);
        sign_changes = reduce(work, SUM, part + 1 == values.size / 4 ? sign_changes : 0);
        struct fold fold =
            choose_fold(*half_of_value(values, 0, part), seen, sign_changes, values.count);
        FOR_EACH (index, values.count)
            set_word(words, index, FOLDED(*half_of_value(values, index, part), fold));
        put(out, fold.shift | (fold.sign_last ? SIGN_LAST : 0), 1);
        put(out, fold.base, sizeof fold.base);
        encode_predicted(work, words, axes, out);
    }
}

PORTABLE void decode_folded(struct work work, struct reader *in, struct values values)
{
    struct list words = low_words(work, values.count, 4);
    for (uint32_t part = 0; part < values.size / 4 && !in->damaged; part++) {
        uint32_t form = (uint32_t)take(in, 1);
        struct fold fold = {form & SHIFT_MASK, (form & SIGN_LAST) != 0, (uint32_t)take(in, 4)};
        in->damaged |= form > (SIGN_LAST | SHIFT_MASK);
        decode_predicted(work, in, words);
        FOR_EACH (index, in->damaged ? 0 : values.count)
            *half_of_value(values, index, part) = UNFOLDED(word_at(words, index) + fold.base, fold);
        group_barrier();
    }
}

/* Where value `index` goes when `count` values are grouped by component. */
PORTABLE uint32_t transposed(uint32_t index, uint32_t count, uint32_t components)
{
    if (components == 1)
        return index;
    uint32_t component = index % components;
    return component * (count / components) + (uint32_t)smaller(component, count % components) +
           index / components;
}

#endif
