/* The halves of an f64 are predicted apart. The low half wraps as the whole value would, so this
 * costs only a carry now and then, and every later stage works on 32 bits. */
#include "codec/stages/fold.h"

struct half {
    const uint32_t *source;
    uint32_t *folded;
    bool has_sign;
};

static uint8_t *encode_half(struct workspace *work, struct half half, size_t count,
                            const struct predictor *axes, uint8_t *out)
{
    size_t sign_changes;
    uint32_t seen = work->kernels->scan(half.source, count, &sign_changes);
    struct fold fold = choose_fold(half.source[0], seen, half.has_sign ? sign_changes : 0, count);
    work->kernels->fold(half.source, count, fold, half.folded);
    out = put_integer(out, fold.shift | (fold.sign_last ? SIGN_LAST : 0), 1);
    out = put_integer(out, fold.base, sizeof fold.base);
    return haul_lorenzo_encode(work, (struct list){half.folded, count, sizeof(uint32_t)}, axes,
                               out);
}

uint8_t *haul_fold_encode(struct workspace *work, struct list values, const struct predictor *axes,
                          uint8_t *out)
{
    size_t count = values.count;
    if (values.size == sizeof(float))
        return encode_half(work, (struct half){values.at, work->low, true}, count, axes, out);
    work->kernels->split(values.at, count, work->low, work->high);
    out = encode_half(work, (struct half){work->low, work->low, false}, count, axes, out);
    return encode_half(work, (struct half){work->high, work->high, true}, count, axes, out);
}

static bool decode_half(struct workspace *work, struct reader *in, size_t count, uint32_t *folded,
                        uint32_t *target)
{
    unsigned form = (unsigned)take_integer(in, 1);
    struct fold fold = {form & SHIFT_MASK, form & SIGN_LAST, 0};
    fold.base = (uint32_t)take_integer(in, sizeof fold.base);
    if (form > (SIGN_LAST | SHIFT_MASK) ||
        !haul_lorenzo_decode(work, in, (struct list){folded, count, sizeof *folded}))
        return false;
    work->kernels->unfold(folded, count, fold, target);
    return true;
}

bool haul_fold_decode(struct workspace *work, struct reader *in, struct list values)
{
    if (values.size == sizeof(float))
        return decode_half(work, in, values.count, work->low, values.at);
    if (!decode_half(work, in, values.count, work->low, work->low) ||
        !decode_half(work, in, values.count, work->high, work->high))
        return false;
    work->kernels->join(work->low, work->high, values.count, values.at);
    return true;
}
