#include "codec/stages/patches.h"

uint8_t *haul_patches_encode(struct workspace *work, struct values values,
                             const struct stretches *stretches, uint8_t *out)
{
    struct values patches = {work->rearranged, stretches->count, values.size};
    uint32_t *gaps = stretches->starts;
    uint32_t *lengths = stretches->ends;
    uint32_t previous_end = 0;
    for (size_t index = 0; index < patches.count; index++) {
        uint32_t start = stretches->starts[index];
        uint32_t end = stretches->ends[index];
        if (values.size == sizeof(float))
            ((uint32_t *)patches.at)[index] = ((const uint32_t *)values.at)[start];
        else
            ((uint64_t *)patches.at)[index] = ((const uint64_t *)values.at)[start];
        gaps[index] = start - previous_end;
        lengths[index] = end - start - 1;
        previous_end = end;
    }
    out = haul_pack_encode(work, gaps, patches.count, NULL, NULL, out);
    out = haul_pack_encode(work, lengths, patches.count, NULL, NULL, out);
    return haul_fold_encode(work, patches, &(struct predictor){1, {1}}, NULL, out);
}

bool haul_patches_decode(struct workspace *work, struct reader *in, size_t count,
                         struct values values)
{
    uint32_t *gaps = work->lists[0];
    uint32_t *lengths = work->lists[1];
    struct values patches = {work->rearranged, count, values.size};
    if (!haul_pack_decode(work, in, count, NULL, NULL, gaps) ||
        !haul_pack_decode(work, in, count, NULL, NULL, lengths) ||
        !haul_fold_decode(work, in, NULL, patches))
        return false;
    struct stretches stretches = {gaps, lengths, count};
    uint64_t end = 0;
    for (size_t index = 0; index < count; index++) {
        uint64_t start = end + gaps[index];
        end = start + lengths[index] + 1;
        stretches.starts[index] = (uint32_t)start;
        stretches.ends[index] = (uint32_t)end;
    }
    if (end > values.count)
        return false;
    kernels_for(work->kernels, values.size)->patch(values.at, &stretches, patches.at);
    return true;
}
