/* The widths are packed like the words, so a constant stretch costs one byte in 1024 values. */
#include "codec/stages/pack.h"

#include "base/integers.h"

uint8_t *haul_pack_encode(struct workspace *work, struct list words,
                          const struct predictor *predictor, uint8_t *out)
{
    uint8_t *planes = out + PLANES_SIZE_FIELD;
    uint8_t *end = word_kernels(work->kernels, words.size)
                       ->pack(words.at, words.count, predictor, &work->ahead, work->widths, planes);
    put_integer(out, (size_t)(end - planes), PLANES_SIZE_FIELD);
    if (end == planes)
        return end;
    size_t blocks = divide_up(words.count, BLOCK_LENGTH);
    size_t groups = divide_up(blocks, BLOCK_LENGTH);
    out = work->kernels->u16.pack(work->widths, blocks, NULL, NULL, work->widths_of_widths,
                                  end + groups);
    for (size_t group = 0; group < groups; group++)
        end[group] = (uint8_t)work->widths_of_widths[group];
    return out;
}

static bool decode_widths(struct workspace *work, struct reader *in, size_t blocks)
{
    size_t groups = divide_up(blocks, BLOCK_LENGTH);
    const uint8_t *widths = take_bytes(in, groups);
    if (!widths)
        return false;
    for (size_t group = 0; group < groups; group++)
        work->widths_of_widths[group] = widths[group];
    const uint8_t *planes =
        take_bytes(in, work->kernels->planes_size(work->widths_of_widths, groups, 16));
    if (!planes)
        return false;
    work->kernels->u16.unpack(planes, work->widths_of_widths, blocks, NULL, NULL, work->widths);
    return true;
}

bool haul_pack_decode(struct workspace *work, struct reader *in, const struct predictor *predictor,
                      struct list words)
{
    size_t size = take_integer(in, PLANES_SIZE_FIELD);
    const uint8_t *planes = take_bytes(in, size);
    if (in->overrun)
        return false;
    if (size == 0) {
        memset(words.at, 0, words.count * words.size);
        return true;
    }
    size_t blocks = divide_up(words.count, BLOCK_LENGTH);
    if (!decode_widths(work, in, blocks) ||
        work->kernels->planes_size(work->widths, blocks, 8 * (unsigned)words.size) != size)
        return false;
    word_kernels(work->kernels, words.size)
        ->unpack(planes, work->widths, words.count, predictor, &work->ahead, words.at);
    return true;
}
