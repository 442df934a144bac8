/* From a record to its tile. Whatever the record holds, only the tile is written. */
#ifndef HAUL_CODEC_GPU_DECODE_H
#define HAUL_CODEC_GPU_DECODE_H

#include "codec/gpu/checksum.h"
#include "codec/gpu/dedupe.h"
#include "codec/gpu/quantize.h"

PORTABLE void decode_exact(struct work work, struct reader *in, uint32_t stages,
                           const struct tile *tile)
{
    uint32_t components = stages & STAGE_TRANSPOSE ? (uint32_t)take(in, 1) : 1;
    in->damaged |= components == 0;
    struct values values = values_in(work, VALUES, tile->count), distinct = values;
    if (stages & STAGE_DEDUPE)
        distinct = values_in(work, MORE_VALUES, decode_repeats(work, in, tile->count));
    decode_folded(work, in, distinct);
    if (stages & STAGE_DEDUPE && !in->damaged)
        expand_repeats(work, in, distinct, values);
    FOR_EACH (index, in->damaged ? 0 : tile->count)
        write_value(tile, index, value_at(values, transposed(index, tile->count, components)));
}

PORTABLE void decode_stored(struct reader *in, const struct tile *tile)
{
    GLOBAL const uint8_t *bytes = skip(in, tile->count * tile->size);
    FOR_EACH (index, in->damaged ? 0 : tile->count)
        write_value(tile, index,
                    tile->size == 4 ? load_32(bytes + 4 * index) : load_64(bytes + 8 * index));
}

PORTABLE bool decode_tile(struct work work, struct reader in, const struct tile *tile)
{
    uint32_t stages = (uint32_t)take(&in, 1);
    if (stages & ~work.job->stages)
        return false;
    if (stages == QUANTIZED_PATH)
        decode_quantized(work, &in, tile);
    else if (stages == 0)
        decode_stored(&in, tile);
    else if ((stages & ~(uint32_t)EXACT_OPTIONS) == EXACT_PATH)
        decode_exact(work, &in, stages, tile);
    else
        return false;
    return !in.damaged && in.left == 0;
}

/* The first record starts the records, and each ends where the next begins. */
PORTABLE bool decode_record(struct work work, GLOBAL const uint8_t *stream, GLOBAL uint8_t *values,
                            uint32_t number)
{
    GLOBAL const struct job *job = work.job;
    uint64_t index = job->stream_size - (uint64_t)job->tile_count * INDEX_ENTRY_SIZE;
    uint64_t all = index - job->header_size;
    GLOBAL const uint8_t *entry = stream + index + (uint64_t)number * INDEX_ENTRY_SIZE;
    uint64_t start = load_field(entry, INDEX_ENTRY_SIZE) - job->records_start, end = all;
    if (number + 1 < job->tile_count)
        end = load_field(entry + INDEX_ENTRY_SIZE, INDEX_ENTRY_SIZE) - job->records_start;
    struct tile tile = find_tile(job, values, number);
    if ((number == 0 && start != 0) || end > all || start > end ||
        end - start < LEAST_CHECKSUMMED + (int)CHECKSUM_SIZE ||
        end - start > tile.count * tile.size + MAX_RECORD_GROWTH)
        return false;
    GLOBAL const uint8_t *record = stream + job->header_size + start;
    uint32_t size = (uint32_t)(end - start), covered = size - CHECKSUM_SIZE;
    if (load_32(record) != size)
        return false;
#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    if (record_checksum(work, record, covered, number) != load_64(record + covered))
        return false;
#endif
    struct reader in = {record + RECORD_SIZE_FIELD, covered - RECORD_SIZE_FIELD, false};
    return decode_tile(work, in, &tile);
}

#endif
