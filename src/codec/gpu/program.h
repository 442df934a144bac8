/* The codec's kernels. A group claims one tile after another, until none is left. */
#include "codec/gpu/decode.h"
#include "codec/gpu/encode.h"
#include "codec/rules/extremes.h"

/* Before Hopper, shared memory holds only two tiles, so a group may as well have more registers. */
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
#define DECODING_GROUPS 3
#else
#define DECODING_GROUPS 2
#endif

/* `states` has a zero for each tile. */
KERNEL(2)
encode(GLOBAL struct job *job, GLOBAL uint8_t *values, GLOBAL uint8_t *stream,
       GLOBAL uint8_t *scratch, GLOBAL uint64_t *states)
{
    GROUP_VARIABLE struct shared shared;
    struct work work = start_work(job, &shared, scratch);
    for (uint32_t number; (number = claim_tile(work, &job->outcome)) < job->tile_count;)
        encode_record(work, values, stream, states, number);
}

/* Follows encode, and adds the header and the index. */
KERNEL(1) conclude(GLOBAL struct job *job, GLOBAL uint8_t *stream, GLOBAL const uint64_t *states)
{
    uint32_t count = job->tile_count;
    uint64_t index = job->header_size + (count > 0 ? states[count - 1] - HOLDS_END : 0);
    uint64_t size = index + (uint64_t)count * INDEX_ENTRY_SIZE;
    uint32_t first = group_number() * THREADS + thread_number(), stride = group_count() * THREADS;
    if (first == 0)
        job->outcome.size = size;
    if (size > job->stream_size)
        return;
    for (uint32_t byte = first; byte < job->header_size; byte += stride)
        stream[byte] = job->header[byte];
    for (uint32_t number = first; number < count; number += stride)
        store_field(stream + index + (uint64_t)number * INDEX_ENTRY_SIZE,
                    job->records_start + (number > 0 ? states[number - 1] - HOLDS_END : 0),
                    INDEX_ENTRY_SIZE);
}

KERNEL(DECODING_GROUPS)
decode(GLOBAL struct job *job, GLOBAL uint8_t *values, GLOBAL const uint8_t *stream,
       GLOBAL uint8_t *scratch)
{
    GROUP_VARIABLE struct shared shared;
    struct work work = start_work(job, &shared, scratch);
    /* A header that is not the one expected counts as a tile before the first. */
    FOR_EACH (byte, group_number() == 0 ? job->header_size : 0)
        if (stream[byte] != job->header[byte])
            global_max(&job->outcome.tiles_from_damage, job->tile_count + 1);
    for (uint32_t number; (number = claim_tile(work, &job->outcome)) < job->tile_count;)
        if (!decode_record(work, stream, values, number) && thread_number() == 0)
            global_max(&job->outcome.tiles_from_damage, job->tile_count - number);
}

#define SURVEY_LOADS 8 /* that a thread starts before it uses the first */

PORTABLE void consider(struct extremes *found, const struct validity *validity, double value)
{
    bool is_extreme = value > found->top[1] || -value > found->bottom[1];
    if (is_extreme && fabs(value) < INFINITY && is_valid(validity, value)) {
        keep_largest_two(found->top, value);
        keep_largest_two(found->bottom, -value);
    }
}

/* Finds the extremes of the valid finite values that each group reads. */
KERNEL(4)
survey(GLOBAL const struct job *job, GLOBAL const uint8_t *values,
       GLOBAL struct extremes *of_groups)
{
    GROUP_VARIABLE struct extremes of_threads[THREADS];
    struct extremes found = {{-INFINITY, -INFINITY}, {-INFINITY, -INFINITY}};
    struct validity validity = job->grid.validity;
    uint32_t size = (uint32_t)job->tiling.value_size;
    size_t stride = (size_t)group_count() * THREADS * size;
    for (size_t start = (size_t)(group_number() * THREADS + thread_number()) * size;
         start < job->values_size; start += SURVEY_LOADS * stride) {
        uint64_t bits[SURVEY_LOADS]; /* past the end, the first again, which changes nothing */
        UNROLL
        for (uint32_t load = 0; load < SURVEY_LOADS; load++) {
            size_t at = start + load * stride;
            bits[load] = load_bits(values + (at < job->values_size ? at : start), size);
        }
        UNROLL
        for (uint32_t load = 0; load < SURVEY_LOADS; load++)
            consider(&found, &validity,
                     number_of(job->swap ? reverse_bytes(bits[load], size) : bits[load], size));
    }
    of_threads[thread_number()] = found;
    group_barrier();
    if (thread_number() > 0)
        return;
    for (uint32_t thread = 1; thread < THREADS; thread++) {
        struct extremes other = of_threads[thread];
        merge_extremes(&found, &other);
    }
    of_groups[group_number()] = found;
}
