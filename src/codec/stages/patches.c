#include "codec/stages/patches.h"

INLINE size_t collect_with(struct list values, const struct stretches *stretches, uint8_t *patches)
{
    size_t changes = 0;
    uint64_t previous = 0;
    for (size_t index = 0; index < stretches->count; index++) {
        uint64_t patch = load_integer((uint8_t *)values.at + stretches->starts[index] * values.size,
                                      values.size);
        patches = put_integer(patches, patch, values.size);
        changes += index > 0 && patch != previous;
        previous = patch;
    }
    return changes;
}

size_t haul_patches_collect(struct list values, const struct stretches *stretches, void *patches)
{
    if (values.size == sizeof(float))
        return collect_with((struct list){values.at, values.count, sizeof(float)}, stretches,
                            patches);
    return collect_with((struct list){values.at, values.count, sizeof(double)}, stretches, patches);
}

uint8_t *haul_patches_encode(struct workspace *work, const struct stretches *stretches,
                             struct list patches, uint8_t *out)
{
    uint16_t *gaps = stretches->starts;
    uint16_t *lengths = stretches->ends;
    uint16_t previous_end = 0;
    for (size_t index = 0; index < patches.count; index++) {
        uint16_t start = stretches->starts[index];
        uint16_t end = stretches->ends[index];
        gaps[index] = (uint16_t)(start - previous_end);
        lengths[index] = (uint16_t)(end - start - 1);
        previous_end = end;
    }
    out = haul_pack_encode(work, list_of_shorts(gaps, patches.count), NULL, out);
    out = haul_pack_encode(work, list_of_shorts(lengths, patches.count), NULL, out);
    return haul_fold_encode(work, patches, &(struct predictor){1, {1}}, out);
}

bool haul_patches_decode(struct workspace *work, struct reader *in, size_t count,
                         struct list values)
{
    uint16_t *gaps = work->lists[0];
    uint16_t *lengths = work->lists[1];
    struct list patches = {work->rearranged, count, values.size};
    if (!haul_pack_decode(work, in, NULL, list_of_shorts(gaps, count)) ||
        !haul_pack_decode(work, in, NULL, list_of_shorts(lengths, count)) ||
        !haul_fold_decode(work, in, patches))
        return false;
    struct stretches stretches = {gaps, lengths, count};
    uint64_t end = 0;
    for (size_t index = 0; index < count; index++) {
        uint64_t start = end + gaps[index];
        end = start + lengths[index] + 1;
        stretches.starts[index] = (uint16_t)start;
        stretches.ends[index] = (uint16_t)end;
    }
    if (end > values.count)
        return false;
    value_kernels(work->kernels, values.size)->patch(values.at, &stretches, patches.at);
    return true;
}
