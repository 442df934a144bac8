/* From a tile to its record, by the same attempts as codec/tile.c, and on to its place. */
#ifndef HAUL_CODEC_GPU_ENCODE_H
#define HAUL_CODEC_GPU_ENCODE_H

#include "codec/gpu/checksum.h"
#include "codec/gpu/dedupe.h"
#include "codec/gpu/quantize.h"

/* The smallest payload so far. */
struct contest {
    uint32_t region, size; /* the size is 0 before the first attempt */
};

PORTABLE uint32_t stored_size(struct work work)
{
    return MAX_TILE_GROWTH + work.shared->tile.count * work.shared->tile.size;
}

PORTABLE struct writer begin_attempt(struct work work, const struct contest *contest,
                                     uint32_t stages)
{
    struct writer out = {region(work, BEST_RECORD + RIVAL_RECORD - contest->region) +
                             RECORD_SIZE_FIELD,
                         0, stored_size(work)};
    put(&out, stages, 1);
    return out;
}

PORTABLE void end_attempt(struct contest *contest, const struct writer *out)
{
    if (contest->size > 0 && contest->size <= out->size)
        return;
    contest->size = out->size;
    contest->region = BEST_RECORD + RIVAL_RECORD - contest->region;
}

/* Tries ever larger codes, and returns true if one is good enough to stop at. */
PORTABLE bool try_quantized(struct work work, struct source *source, struct contest *contest)
{
    LOCAL const struct tile *tile = &work.shared->tile;
    for (struct code_form form = guess_form(work); form.size <= tile->size; form.size *= 2) {
        if (!form_holds(form, tile->size, form.base))
            continue;
        struct grid grid = work.job->grid;
        struct quantizer quantizer = quantizer_of(&grid, tile->size, form);
        source->snapped |= quantizer.validity.limited;
        struct values patches =
            values_in(work, VALUES, quantize(work, source, &quantizer, (uint32_t)form.size));
        uint32_t costly = patches.count > 0 ? count_costly(work, patches) : 0;
        if (costly > patch_allowance(form, tile->size, tile->count))
            continue;
        struct writer out = begin_attempt(work, contest, QUANTIZED_PATH);
        encode_quantized(work, source, form, patches, &out);
        end_attempt(contest, &out);
        if (costly <= tile->count / VALUES_PER_MISS)
            return true;
    }
    return false;
}

PORTABLE void try_exact(struct work work, const struct source *source, struct contest *contest)
{
    const struct tile copy = work.shared->tile, *tile = &copy;
    struct values values = values_in(work, VALUES, tile->count);
    struct values spare = values_in(work, MORE_VALUES, tile->count);
    FOR_EACH (index, tile->count)
        set_value(values, index, source_value(source, index));
    struct list words = {values.at, tile->count * tile->size / 4, 4, 0};
    uint32_t components = count_components(work, words, tile->size / 4);
    struct predictor axes = axes_of(planes_of(tile), tile->rows, tile->columns);
    if (components > 1) {
        FOR_EACH (index, tile->count)
            set_value(spare, transposed(index, tile->count, components), value_at(values, index));
        group_barrier();
        values.at = spare.at;
        spare.at = words.at;
        axes = axes_within(&axes, components);
    }
    uint32_t stages = EXACT_PATH | (components > 1 ? STAGE_TRANSPOSE : 0);
    for (;; stages |= STAGE_DEDUPE) {
        struct writer out = begin_attempt(work, contest, stages);
        if (components > 1)
            put(&out, components, 1);
        if (stages & STAGE_DEDUPE) {
            values = encode_repeats(work, values, spare, &out);
            axes = axes_of(1, 1, values.count + 1); /* the lag of 1 alone */
        }
        encode_folded(work, values, &axes, &out);
        end_attempt(contest, &out);
        if (stages & STAGE_DEDUPE || !should_dedupe(work, values, spare, contest->size))
            return;
    }
}

PORTABLE void store_plainly(struct work work, const struct source *source, struct contest *contest)
{
    group_barrier(); /* the attempt that lost may still be writing there */
    struct writer out = begin_attempt(work, contest, 0);
    FOR_EACH (index, work.shared->tile.count)
        store_field(out.at + out.size + index * work.shared->tile.size, source_value(source, index),
                    work.shared->tile.size);
    out.size = stored_size(work);
    contest->size = 0;
    end_attempt(contest, &out);
}

PORTABLE struct contest encode_tile(struct work work)
{
    struct contest contest = {RIVAL_RECORD, 0};
    struct source source = {work, false};
    if (work.job->stages & STAGE_QUANTIZE) {
        if (try_quantized(work, &source, &contest) && contest.size < stored_size(work))
            return contest;
        source.snapped = true;
    }
    try_exact(work, &source, &contest);
    if (contest.size >= stored_size(work))
        store_plainly(work, &source, &contest);
    return contest;
}

/* ---- Places, from a single-pass scan ----
 *
 * A tile's state is 0, then its record's size, then where that record ends. A group adds up the
 * sizes before its own, back to the nearest end, with a thread for each. */

#define HOLDS_END ((uint64_t)1 << 63)

PORTABLE uint64_t find_place(struct work work, GLOBAL uint64_t *states, uint32_t number)
{
    uint64_t place = 0;
    for (uint32_t end = number; end > 0; end -= THREADS) {
        uint64_t state = thread_number() < end ? 0 : HOLDS_END;
        while (state == 0)
            state = global_observe(&states[end - 1 - thread_number()]);
        uint32_t nearest =
            THREADS - reduce(work, MAXIMUM, state & HOLDS_END ? THREADS - thread_number() : 0);
        place += reduce(work, SUM, thread_number() < nearest ? (uint32_t)state : 0);
        if (nearest < THREADS)
            return place + broadcast(work, state - HOLDS_END, nearest);
    }
    return place;
}

/* `from` is aligned, and may be read up to a word beyond. */
PORTABLE void copy_record(GLOBAL uint8_t *to, GLOBAL const uint8_t *from, uint32_t size)
{
    uint32_t head = -(size_t)to % 4, words = (size - head) / 4;
    FOR_EACH (word, words)
        ((GLOBAL uint32_t *)(to + head))[word] = load_32(from + head + 4 * word);
    FOR_EACH (loose, size - 4 * words) {
        uint32_t at = loose < head ? loose : loose + 4 * words;
        to[at] = from[at];
    }
}

PORTABLE void encode_record(struct work work, GLOBAL uint8_t *values, GLOBAL uint8_t *stream,
                            GLOBAL uint64_t *states, uint32_t number)
{
    if (thread_number() == 0)
        work.shared->tile = find_tile(work.job, values, number);
    group_barrier();
    struct contest contest = encode_tile(work);
    GLOBAL uint8_t *record = region(work, contest.region);
    uint32_t size = contest.size + RECORD_FRAMING, covered = size - CHECKSUM_SIZE;
    if (thread_number() == 0) {
        global_publish(&states[number], size);
        store_field(record, size, RECORD_SIZE_FIELD);
    }
    group_barrier();
    uint64_t checksum = record_checksum(work, record, covered, number);
    uint64_t place = find_place(work, states, number);
    if (thread_number() == 0)
        global_publish(&states[number], HOLDS_END | (place + size));
    place += work.job->header_size;
    if (place + size > work.job->stream_size)
        return;
    copy_record(stream + place, record, covered);
    if (thread_number() == 0)
        store_field(stream + place + covered, checksum, CHECKSUM_SIZE);
}

#endif
