/* Patches: the stretches of equal values that the quantize stage stores exactly. */
#ifndef HAUL_CODEC_GPU_PATCHES_H
#define HAUL_CODEC_GPU_PATCHES_H

#include "codec/gpu/fold.h"
#include "codec/gpu/grid.h"
#include "codec/gpu/tile.h"

/* A tile as the quantize stage sees it. */
struct source {
    struct work work;
    bool snapped; /* first, so that values which end on a limit make stretches */
};

PORTABLE uint64_t source_value(const struct source *source, uint32_t index)
{
    struct tile tile = source->work.shared->tile;
    uint64_t bits = read_value(&tile, index);
    return source->snapped ? snap(source->work.job, tile.size, bits) : bits;
}

/* The quantize stage leaves a mask of the misses for each block. */
PORTABLE uint32_t misses_in(struct work work, uint32_t block, uint32_t count)
{
    return block < blocks_of(count) ? work.shared->of_blocks[block] : 0;
}

/* Of the `joined` misses, which follow other misses, those that differ from them. */
PORTABLE uint32_t changes_among(const struct source *source, uint32_t first, uint32_t joined)
{
    uint32_t changes = 0;
    for (; joined; joined &= joined - 1) {
        uint32_t at = first + lowest_bit(joined);
        changes |= source_value(source, at) != source_value(source, at - 1) ? joined & -joined : 0;
    }
    return changes;
}

/* Lists where the stretches start and end, and their values. Returns how many there are. */
PORTABLE uint32_t list_stretches(struct work work, const struct source *source)
{
    uint32_t count = work.shared->tile.count, started = 0, ended = 0;
    struct list starts = list_in(work, FIRST_SHORTS, count, 2);
    struct list ends = list_in(work, SECOND_SHORTS, count, 2);
    IN_ROUNDS (block, count / BLOCK_LENGTH + 1) {
        uint32_t first = block * BLOCK_LENGTH, missed = misses_in(work, block, count);
        uint32_t follows_miss = missed << 1 | misses_in(work, block - 1, count) >> 31;
        uint32_t breaks =
            ~(missed & follows_miss) | changes_among(source, first, missed & follows_miss);
        uint32_t start = scan(work, SUM, count_bits(missed & breaks), &started);
        uint32_t end = scan(work, SUM, count_bits(follows_miss & breaks), &ended);
        for (uint32_t left = missed & breaks; left; left &= left - 1) {
            set_value(values_in(work, VALUES, count), start,
                      source_value(source, first + lowest_bit(left)));
            set_word(starts, start++, first + lowest_bit(left));
        }
        for (uint32_t left = follows_miss & breaks; left; left &= left - 1)
            set_word(ends, end++, first + lowest_bit(left));
    }
    group_barrier();
    return started;
}

/* Those that differ from the one before. A fill that recurs is almost free. */
PORTABLE uint32_t count_costly(struct work work, struct values patches)
{
    uint32_t changes = 0;
    FOR_EACH (index, patches.count)
        changes += index > 0 && value_at(patches, index) != value_at(patches, index - 1);
    return reduce(work, SUM, changes);
}

/* Gives each miss the last code that did not miss, so that it costs nothing to predict. */
PORTABLE void hold_codes(struct work work, struct codes codes)
{
    uint32_t count = codes.low.count, latest = 0;
    IN_ROUNDS (block, blocks_of(count)) {
        uint32_t first = block * BLOCK_LENGTH, missed = misses_in(work, block, count);
        uint32_t hits = first < count ? ~missed & present_in_block(first, count) : 0;
        /* Positions count from 1 here, and 0 leads to the zeros before the list. */
        uint32_t earlier = scan(work, MAXIMUM, hits ? first + bit_length(hits) : 0, &latest);
        for (; missed; missed &= missed - 1) {
            uint32_t lane = lowest_bit(missed), near = hits & below(lane);
            set_code(codes, first + lane,
                     code_at(codes, (near ? first + bit_length(near) : earlier) - 1));
        }
    }
    group_barrier();
}

PORTABLE void encode_stretches(struct work work, uint32_t count, struct writer *out)
{
    struct list starts = list_in(work, FIRST_SHORTS, count, 2);
    struct list ends = list_in(work, SECOND_SHORTS, count, 2);
    struct list spans = list_in(work, THIRD_SHORTS, count, 2);
    for (uint32_t lengths = 0; lengths < 2; lengths++) {
        FOR_EACH (index, count)
            set_word(spans, index,
                     lengths ? word_at(ends, index) - word_at(starts, index) - 1
                             : word_at(starts, index) - word_at(ends, index - 1));
        group_barrier();
        pack(work, spans, no_differencing(), out);
    }
}

/* Leaves where the stretches start and end, which is within `length` values. */
PORTABLE void decode_stretches(struct work work, struct reader *in, uint32_t count, uint32_t length)
{
    for (uint32_t which = FIRST_SHORTS; which <= SECOND_SHORTS; which++)
        unpack(work, in, false, list_in(work, which, count, 2));
    struct list starts = list_in(work, FIRST_SHORTS, count, 2);
    struct list ends = list_in(work, SECOND_SHORTS, count, 2);
    uint32_t reached = 0; /* at most 2^15 terms below 2^17, so it cannot wrap */
    IN_ROUNDS (index, in->damaged ? 0 : count) {
        uint32_t gap = index < count ? word_at(starts, index) : 0;
        uint32_t span = index < count ? word_at(ends, index) + 1 : 0;
        uint32_t start = scan(work, SUM, gap + span, &reached) + gap;
        if (index < count) {
            set_word(starts, index, start);
            set_word(ends, index, start + span);
        }
    }
    in->damaged |= reached > length;
    group_barrier();
}

/* A warp takes a stretch at a time. */
PORTABLE void apply_patches(struct work work, struct values patches, const struct tile *tile)
{
    struct list starts = list_in(work, FIRST_SHORTS, patches.count, 2);
    struct list ends = list_in(work, SECOND_SHORTS, patches.count, 2);
    for (uint32_t index = thread_number() / WARP_THREADS; index < patches.count;
         index += THREADS / WARP_THREADS) {
        uint64_t bits = value_at(patches, index);
        uint32_t end = word_at(ends, index);
        for (uint32_t at = word_at(starts, index) + thread_number() % WARP_THREADS; at < end;
             at += WARP_THREADS)
            write_value(tile, at, bits);
    }
}

#endif
