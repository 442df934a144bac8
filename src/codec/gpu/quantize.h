/* The quantize stage: the only pass over the array that most tiles need. */
#ifndef HAUL_CODEC_GPU_QUANTIZE_H
#define HAUL_CODEC_GPU_QUANTIZE_H

#include "codec/gpu/patches.h"

#define RUNS_IN_FLIGHT 4 /* loads that a thread starts before it uses the first */

PORTABLE struct code_form guess_form(struct work work)
{
    const struct tile copy = work.shared->tile, *tile = &copy;
    LOCAL uint64_t *sampled = work.shared->longs;
    FOR_EACH (sample, FORM_SAMPLES) {
        size_t line = form_sample_place(sample, PLANES, planes_of(tile)) * tile->rows +
                      form_sample_place(sample, ROWS, tile->rows);
        size_t index = line * tile->columns + form_sample_place(sample, COLUMNS, tile->columns);
        sampled[sample] = read_value(tile, (uint32_t)index);
    }
    group_barrier();
    struct code_form form = {0, 0};
    if (thread_number() == 0) {
        double values[FORM_SAMPLES];
        for (uint32_t sample = 0; sample < FORM_SAMPLES; sample++)
            values[sample] = number_of(sampled[sample], tile->size);
        struct grid grid = work.job->grid;
        form = choose_form(&grid, tile->size, values);
    }
    form.size = broadcast(work, form.size, 0);
    form.base = (int64_t)broadcast(work, (uint64_t)form.base, 0);
    return form;
}

/* Returns a mask of the run's values that missed. `source` is NULL if all values are valid. */
PORTABLE uint32_t quantize_run(const struct tile *tile, const struct source *source,
                               const struct quantizer *grid, const uint32_t words[4],
                               struct codes codes, uint32_t first)
{
    uint32_t missed = 0;
    UNROLL
    for (uint32_t index = 0; index < MAX_RUN_LENGTH; index++) {
        if (index >= run_length(tile))
            continue;
        uint64_t bits = value_in_run(words, tile->size, index);
        if (source && source->snapped)
            bits = snap(source->work.job, tile->size, bits);
        uint64_t sum = round_to_sum(grid, tile->size, bits);
        missed |= (uint32_t)misses(grid, tile->size, bits, sum, rebuild(grid, tile->size, sum),
                                   source && has_exceptions(&grid->validity))
                  << index;
        set_code(codes, first + index, sum - grid->origin);
    }
    return missed;
}

/* Returns whether any of this thread's values missed. */
PORTABLE bool quantize_with(struct work work, struct tile tile, const struct source *source,
                            const struct quantizer *grid, struct codes codes)
{
    uint32_t length = run_length(&tile), stride = THREADS * length, any = 0;
    const uint32_t runs = source ? 1 : RUNS_IN_FLIGHT; /* exceptions need the registers */
    for (uint32_t start = thread_number() * length; start < tile.count; start += runs * stride) {
        uint32_t words[RUNS_IN_FLIGHT][4];
        UNROLL
        for (uint32_t run = 0; run < runs; run++)
            read_run(&tile, start + run * stride < tile.count ? start + run * stride : start,
                     words[run]);
        UNROLL
        for (uint32_t run = 0; run < runs; run++) {
            uint32_t first = start + run * stride;
            uint32_t missed = first < tile.count
                                  ? quantize_run(&tile, source, grid, words[run], codes, first)
                                  : 0;
            if (missed)
                local_or(&work.shared->of_blocks[first / BLOCK_LENGTH],
                         missed << first % BLOCK_LENGTH);
            any |= missed;
        }
    }
    return any;
}

/* Makes the codes and the masks of misses, and returns the number of patches. */
PORTABLE uint32_t quantize(struct work work, const struct source *source,
                           const struct quantizer *grid, uint32_t code_size)
{
    struct tile tile = work.shared->tile;
    FOR_EACH (block, blocks_of(tile.count))
        work.shared->of_blocks[block] = 0;
    group_barrier();
    struct codes shorts = codes_in(work, tile.count, 2);
    bool missed;
    if (code_size > 2 || tile.swap || source->snapped || has_exceptions(&grid->validity)) {
        missed = quantize_with(work, tile, source, grid, codes_in(work, tile.count, code_size));
    } else if (tile.size == 4) {
        missed = allows_wide(&tile)
                     ? quantize_with(work, specialised(&tile, 4, true), 0, grid, shorts)
                     : quantize_with(work, specialised(&tile, 4, false), 0, grid, shorts);
    } else {
        missed = allows_wide(&tile)
                     ? quantize_with(work, specialised(&tile, 8, true), 0, grid, shorts)
                     : quantize_with(work, specialised(&tile, 8, false), 0, grid, shorts);
    }
    return reduce(work, UNION, missed) ? list_stretches(work, source) : 0;
}

PORTABLE void encode_codes(struct work work, uint32_t code_size, struct writer *out)
{
    struct tile tile = work.shared->tile;
    struct codes codes = codes_in(work, tile.count, code_size);
    struct predictor axes = axes_of(planes_of(&tile), tile.rows, tile.columns);
    uint32_t components = axes.lag_count == 1 ? count_components(work, codes.low, 1) : 1;
    if (components > 1)
        axes.lags[axes.lag_count++] = components;
    if (code_size == 2) {
        encode_predicted(work, low_words(work, tile.count, 2), &axes, out);
        return;
    }
    for (uint32_t part = 0; part < code_size / 4; part++)
        encode_predicted(work, part ? codes.high : low_words(work, tile.count, 4), &axes, out);
}

/* Follows quantize, whose patches must still be where it left them. */
PORTABLE void encode_quantized(struct work work, const struct source *source, struct code_form form,
                               struct values patches, struct writer *out)
{
    put(out, form.size, 1);
    put(out, (uint64_t)form.base, sizeof form.base);
    put(out, patches.count, PATCH_COUNT_FIELD);
    if (patches.count > 0)
        hold_codes(work, codes_in(work, work.shared->tile.count, (uint32_t)form.size));
    encode_codes(work, (uint32_t)form.size, out);
    if (patches.count == 0)
        return;
    FOR_EACH (index, patches.count)
        set_value(patches, index, snap(source->work.job, patches.size, value_at(patches, index)));
    encode_stretches(work, patches.count, out);
    struct predictor neighbour = {1, {1, 0, 0}};
    encode_folded(work, patches, &neighbour, out);
}

/* ---- Decoding ---- */

PORTABLE void dequantize_with(struct tile tile, const struct quantizer *grid, struct codes codes)
{
    uint32_t length = run_length(&tile);
    FOR_EACH (run, tile.count / length) {
        uint64_t bits[MAX_RUN_LENGTH];
        UNROLL
        for (uint32_t index = 0; index < MAX_RUN_LENGTH; index++)
            if (index < length)
                bits[index] =
                    rebuild(grid, tile.size, grid->origin + code_at(codes, run * length + index));
        write_run(&tile, run * length, bits);
    }
}

PORTABLE void dequantize(struct work work, struct tile tile, const struct quantizer *grid,
                         uint32_t code_size)
{
    struct codes shorts = codes_in(work, tile.count, 2);
    if (code_size > 2 || tile.swap || !allows_wide(&tile)) {
        if (code_size == 2 && tile.size == 4 && !tile.swap)
            dequantize_with(specialised(&tile, 4, false), grid, shorts);
        else
            dequantize_with(tile, grid, codes_in(work, tile.count, code_size));
    } else if (tile.size == 4) {
        dequantize_with(specialised(&tile, 4, true), grid, shorts);
    } else {
        dequantize_with(specialised(&tile, 8, true), grid, shorts);
    }
    group_barrier();
}

PORTABLE void decode_quantized(struct work work, struct reader *in, const struct tile *tile)
{
    struct code_form form;
    form.size = take(in, 1);
    form.base = (int64_t)take(in, sizeof form.base);
    struct values patches = values_in(work, VALUES, (uint32_t)take(in, PATCH_COUNT_FIELD));
    in->damaged |= !form_is_sound(form, tile->size) || patches.count > tile->count;
    if (in->damaged)
        return;
    if (form.size == 2)
        decode_predicted(work, in, low_words(work, tile->count, 2));
    for (uint32_t part = 0; part < form.size / 4; part++)
        decode_predicted(work, in,
                         part ? list_in(work, HIGH_WORDS, tile->count, 4)
                              : low_words(work, tile->count, 4));
    if (in->damaged)
        return;
    struct grid grid = work.job->grid;
    struct quantizer quantizer = quantizer_of(&grid, tile->size, form);
    dequantize(work, *tile, &quantizer, (uint32_t)form.size);
    if (patches.count == 0)
        return;
    decode_stretches(work, in, patches.count, tile->count);
    decode_folded(work, in, patches);
    if (!in->damaged)
        apply_patches(work, patches, tile);
}

#endif
