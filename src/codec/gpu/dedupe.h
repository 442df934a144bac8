/* The dedupe stage. */
#ifndef HAUL_CODEC_GPU_DEDUPE_H
#define HAUL_CODEC_GPU_DEDUPE_H

#include "codec/gpu/fold.h"

/* The table knows the rounds before this one, and each thread looks through its own round. */
PORTABLE void find_candidates(struct work work, struct values values, struct list candidates)
{
    GLOBAL uint32_t *last_seen = (GLOBAL uint32_t *)region(work, TABLE);
    LOCAL uint32_t *hashes = work.shared->of_threads;
    uint32_t bits = hash_bits(values.count);
    FOR_EACH (entry, 1U << bits)
        last_seen[entry] = 0;
    IN_ROUNDS (index, values.count) {
        bool present = index < values.count;
        uint32_t hash = hashes[thread_number()] =
            present ? hash_of(value_at(values, index), bits) : 0;
        group_barrier();
        uint32_t candidate = last_seen[hash];
        for (uint32_t thread = 0; thread < thread_number(); thread++)
            candidate = hashes[thread] == hash ? round_start + thread : candidate;
        group_barrier();
        if (present) {
            set_word(candidates, index, candidate);
            global_max(&last_seen[hash], index);
        }
    }
    group_barrier();
}

/* `spare` is room for values. */
PORTABLE bool should_dedupe(struct work work, struct values values, struct values spare,
                            uint32_t size)
{
    if (!repeats_may_matter(values.count, size))
        return false;
    uint32_t stride = repeat_sample_stride(values.count), runs = 0, pairs = 0;
    spare.count = (values.count - 1) / stride;
    struct list candidates = list_in(work, SECOND_SHORTS, spare.count, 2);
    FOR_EACH (sample, spare.count)
        set_value(spare, sample, value_at(values, repeat_sample_place(sample, stride)));
    find_candidates(work, spare, candidates);
    FOR_EACH (sample, spare.count) {
        uint64_t value = value_at(spare, sample);
        bool continues = value == value_at(values, repeat_sample_place(sample, stride) - 1);
        runs += continues;
        pairs += sample > 0 && !continues && value == value_at(spare, word_at(candidates, sample));
    }
    struct repeat_census census = {stride, spare.count, 0, 0};
    census.runs = reduce(work, SUM, runs);
    census.pairs = reduce(work, SUM, pairs);
    return dedupe_is_promising(census, values.count, size);
}

/* ---- Flags ---- */

PORTABLE struct list flag_list(struct work work, uint32_t count)
{
    return list_in(work, FIRST_SHORTS, (count + FLAGS_PER_WORD - 1) / FLAGS_PER_WORD, 2);
}

PORTABLE uint32_t flags_of_block(struct list flags, uint32_t block, uint32_t count)
{
    uint32_t upper = 2 * block + 1 < flags.count ? word_at(flags, 2 * block + 1) : 0;
    return (word_at(flags, 2 * block) | upper << FLAGS_PER_WORD) &
           present_in_block(block * BLOCK_LENGTH, count);
}

/* Counts the repeats, and notes for repeats_before how many precede each block. */
PORTABLE uint32_t count_repeats(struct work work, struct list flags, uint32_t count)
{
    uint32_t repeats = 0;
    IN_ROUNDS (block, blocks_of(count)) {
        bool present = block < blocks_of(count);
        uint32_t before = scan(
            work, SUM, present ? count_bits(flags_of_block(flags, block, count)) : 0, &repeats);
        if (present)
            work.shared->of_blocks[block] = before;
    }
    group_barrier();
    return repeats;
}

PORTABLE uint32_t repeats_before(struct work work, struct list flags, uint32_t index)
{
    uint32_t block = index / BLOCK_LENGTH;
    return work.shared->of_blocks[block] + count_bits(flags_of_block(flags, block, index));
}

PORTABLE bool is_repeat(struct list flags, uint32_t index)
{
    return word_at(flags, index / FLAGS_PER_WORD) >> index % FLAGS_PER_WORD & 1;
}

/* Writes the flags and distances, and returns the other values, which it leaves in `spare`. */
PORTABLE struct values encode_repeats(struct work work, struct values values, struct values spare,
                                      struct writer *out)
{
    struct list flags = flag_list(work, values.count);
    struct list candidates = list_in(work, SECOND_SHORTS, values.count, 2);
    find_candidates(work, values, candidates);
    FOR_EACH (word, flags.count) {
        uint32_t first = word * FLAGS_PER_WORD, mask = 0;
        for (uint32_t at = first; at < smaller(first + FLAGS_PER_WORD, values.count); at++)
            mask |= (uint32_t)(at > 0 &&
                               value_at(values, at) == value_at(values, word_at(candidates, at)))
                    << (at - first);
        set_word(flags, word, mask);
    }
    group_barrier();
    struct list distances =
        list_in(work, THIRD_SHORTS, count_repeats(work, flags, values.count), 2);
    FOR_EACH (index, values.count) {
        uint32_t earlier = repeats_before(work, flags, index);
        if (is_repeat(flags, index))
            set_word(distances, earlier, index - word_at(candidates, index) - 1);
        else
            set_value(spare, index - earlier, value_at(values, index));
    }
    group_barrier();
    for (uint32_t which = 0; which < 2; which++)
        pack(work, which ? distances : flags, no_differencing(), out);
    spare.count = values.count - distances.count;
    return spare;
}

/* Reads the flags and distances, and returns the number of other values. */
PORTABLE uint32_t decode_repeats(struct work work, struct reader *in, uint32_t count)
{
    struct list flags = flag_list(work, count);
    unpack(work, in, false, flags);
    if (in->damaged)
        return 0;
    uint32_t repeats = count_repeats(work, flags, count);
    in->damaged = repeats == count;
    unpack(work, in, false, list_in(work, SECOND_SHORTS, repeats, 2));
    return count - repeats;
}

/* A repeat may repeat a repeat. Each value points to its source, and then to its source's source,
 * which halves the longest chain. */
PORTABLE void expand_repeats(struct work work, struct reader *in, struct values distinct,
                             struct values values)
{
    struct list flags = flag_list(work, values.count);
    struct list other = list_in(work, SECOND_SHORTS, values.count, 2); /* at first, the distances */
    struct list sources = list_in(work, THIRD_SHORTS, values.count, 2);
    uint32_t too_far = 0;
    FOR_EACH (index, values.count) {
        uint32_t distance =
            is_repeat(flags, index) ? 1 + word_at(other, repeats_before(work, flags, index)) : 0;
        too_far |= distance > index;
        set_word(sources, index, index - distance);
    }
    in->damaged = reduce(work, UNION, too_far);
    if (in->damaged)
        return;
    for (uint32_t moved = 1; moved; moved = reduce(work, UNION, moved)) {
        moved = 0;
        FOR_EACH (index, values.count) {
            uint32_t source = word_at(sources, index), further = word_at(sources, source);
            moved |= source ^ further;
            set_word(other, index, further);
        }
        struct list stale = sources;
        sources = other;
        other = stale;
    }
    FOR_EACH (index, values.count) {
        uint32_t source = word_at(sources, index);
        set_value(values, index, value_at(distinct, source - repeats_before(work, flags, source)));
    }
    group_barrier();
}

#endif
