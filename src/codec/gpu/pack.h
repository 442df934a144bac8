/* The pack stage. A thread turns a block into planes within its registers, and one scan of the
 * widths tells it where they go. */
#ifndef HAUL_CODEC_GPU_PACK_H
#define HAUL_CODEC_GPU_PACK_H

#include "codec/gpu/bytes.h"

/* A layer is 16 bits of every word of a block. As words, row i holds words i and i + 16; as planes,
 * it holds plane i. */
#define LAYER_ROWS 16

/* Turns either form into the other, by swapping ever smaller squares across the diagonal. */
PORTABLE void transpose_layer(uint32_t rows[LAYER_ROWS])
{
    UNROLL
    for (uint32_t side = 8; side > 0; side /= 2) {
        uint32_t lower_bits = 0xffffffffU / ((1U << side) + 1);
        UNROLL
        for (uint32_t row = 0; row < LAYER_ROWS; row++) {
            if (row & side)
                continue;
            uint32_t swap = (rows[row] >> side ^ rows[row + side]) & lower_bits;
            rows[row] ^= swap << side;
            rows[row + side] ^= swap;
        }
    }
}

/* ---- Encoding ---- */

/* A predictor whose first lag alone may be 1, in the form that loops want. */
struct differencing {
    bool is_signed, unit_lag;
    uint32_t far[2];
};

#define NO_LAG (1U << 20) /* it reaches only the zeros before a list */

PORTABLE struct differencing no_differencing(void)
{
    struct differencing none = {false, false, {NO_LAG, NO_LAG}};
    return none;
}

PORTABLE struct differencing differencing_of(const struct predictor *predictor)
{
    uint32_t unit = predictor->lag_count > 0 && predictor->lags[0] == 1;
    struct differencing form = {true, unit != 0, {NO_LAG, NO_LAG}};
    UNROLL
    for (uint32_t index = 0; index < 2; index++)
        if (unit + index < predictor->lag_count)
            form.far[index] = (uint32_t)predictor->lags[unit + index];
    return form;
}

PORTABLE uint32_t far_difference(struct list list, struct differencing form, uint32_t index)
{
    return word_at(list, index) - word_at(list, index - form.far[0]) -
           word_at(list, index - form.far[1]) + word_at(list, index - form.far[0] - form.far[1]);
}

PORTABLE uint32_t zigzag(uint32_t difference, uint32_t size)
{
    int32_t value = size == 2 ? (int16_t)difference : (int32_t)difference;
    return 2 * (uint32_t)value ^ (uint32_t)(value >> 31);
}

/* `*previous` is the far difference of the word before, and becomes that of this one. */
PORTABLE uint32_t next_residual(struct list list, struct differencing form, uint32_t index,
                                uint32_t *previous)
{
    uint32_t difference = far_difference(list, form, index);
    uint32_t residual = difference - (form.unit_lag ? *previous : 0);
    *previous = difference;
    return form.is_signed ? zigzag(residual, list.size) : residual;
}

/* Returns the block's width. */
PORTABLE uint32_t gather_block(struct list list, struct differencing form, uint32_t first,
                               uint32_t layers[2][LAYER_ROWS])
{
    uint32_t previous = far_difference(list, form, first - 1), seen = 0;
    UNROLL
    for (uint32_t lane = 0; lane < BLOCK_LENGTH; lane++) {
        uint32_t residual =
            first + lane < list.count ? next_residual(list, form, first + lane, &previous) : 0;
        seen |= residual;
        layers[0][lane % LAYER_ROWS] |= (residual & 0xffff) << lane / LAYER_ROWS * 16;
        layers[1][lane % LAYER_ROWS] |= (list.size == 2 ? 0 : residual >> 16)
                                        << lane / LAYER_ROWS * 16;
    }
    return bit_length(seen);
}

/* Appends the planes, and lists the widths. */
PORTABLE void pack_blocks(struct work work, struct list list, struct differencing form,
                          struct list widths, struct writer *out)
{
    IN_ROUNDS (block, widths.count) {
        uint32_t layers[2][LAYER_ROWS] = {{0}, {0}}, width = 0;
        if (block < widths.count) {
            width = gather_block(list, form, block * BLOCK_LENGTH, layers);
            set_word(widths, block, width);
        }
        uint32_t position = scan(work, SUM, width * PLANE_SIZE, &out->size);
        width = position + width * PLANE_SIZE <= out->capacity ? width : 0;
        UNROLL
        for (uint32_t layer = 0; layer < 2; layer++) {
            if (layer >= list.size / 2 || width <= layer * LAYER_ROWS)
                continue;
            transpose_layer(layers[layer]);
            UNROLL
            for (uint32_t row = 0; row < LAYER_ROWS; row++)
                if (layer * LAYER_ROWS + row < width)
                    store_32(out->at + position + (layer * LAYER_ROWS + row) * PLANE_SIZE,
                             layers[layer][row]);
        }
    }
}

PORTABLE void pack(struct work work, struct list list, struct differencing form, struct writer *out)
{
    struct list widths = list_in(work, WIDTHS, blocks_of(list.count), 2);
    struct list summary = list_in(work, WIDTHS_OF_WIDTHS, blocks_of(widths.count), 2);
    uint32_t planes = out->size += PLANES_SIZE_FIELD;
    pack_blocks(work, list, form, widths, out);
    put_at(out, planes - PLANES_SIZE_FIELD, out->size - planes, PLANES_SIZE_FIELD);
    if (out->size == planes)
        return;
    uint32_t position = out->size;
    out->size += summary.count;
    pack_blocks(work, widths, no_differencing(), summary, out);
    FOR_EACH (group, summary.count)
        if (position + group < out->capacity)
            out->at[position + group] = (uint8_t)word_at(summary, group);
    group_barrier();
}

/* ---- Decoding ---- */

/* The bytes of planes that `widths` call for, or more than any payload has if one is too large. */
PORTABLE uint32_t planes_size(struct work work, struct list widths, uint32_t max_width)
{
    uint32_t total = 0;
    FOR_EACH (block, widths.count) {
        uint32_t width = word_at(widths, block);
        total += width <= max_width ? width * PLANE_SIZE : 1U << 20;
    }
    return reduce(work, SUM, total);
}

PORTABLE void unpack_block(GLOBAL const uint8_t *planes, uint32_t width, bool is_signed,
                           struct list list, uint32_t first)
{
    uint32_t layers[2][LAYER_ROWS] = {{0}, {0}};
    UNROLL
    for (uint32_t layer = 0; layer < 2; layer++) {
        if (layer >= list.size / 2 || width <= layer * LAYER_ROWS)
            continue;
        UNROLL
        for (uint32_t row = 0; row < LAYER_ROWS; row++)
            if (layer * LAYER_ROWS + row < width)
                layers[layer][row] = load_32(planes + (layer * LAYER_ROWS + row) * PLANE_SIZE);
        transpose_layer(layers[layer]);
    }
    UNROLL
    for (uint32_t lane = 0; lane < BLOCK_LENGTH; lane++) {
        uint32_t row = lane % LAYER_ROWS, shift = lane / LAYER_ROWS * 16;
        uint32_t word = (layers[0][row] >> shift & 0xffff) | layers[1][row] >> shift << 16;
        set_word(list, first + lane, is_signed ? word >> 1 ^ -(word & 1) : word);
    }
}

PORTABLE void unpack_blocks(struct work work, GLOBAL const uint8_t *planes, struct list widths,
                            bool is_signed, struct list list)
{
    uint32_t size = 0;
    IN_ROUNDS (block, widths.count) {
        uint32_t width = block < widths.count ? word_at(widths, block) : 0;
        uint32_t position = scan(work, SUM, width * PLANE_SIZE, &size);
        if (block < widths.count)
            unpack_block(planes + position, width, is_signed, list, block * BLOCK_LENGTH);
    }
    group_barrier();
}

/* Like every decoder here, it leaves its output unspecified if `in` is then damaged. */
PORTABLE void unpack(struct work work, struct reader *in, bool is_signed, struct list list)
{
    struct list widths = list_in(work, WIDTHS, blocks_of(list.count), 2);
    struct list summary = list_in(work, WIDTHS_OF_WIDTHS, blocks_of(widths.count), 2);
    uint32_t size = (uint32_t)take(in, PLANES_SIZE_FIELD);
    GLOBAL const uint8_t *planes = skip(in, size);
    GLOBAL const uint8_t *bytes = skip(in, size > 0 ? summary.count : 0);
    if (in->damaged)
        return;
    FOR_EACH (group, summary.count)
        set_word(summary, group, size > 0 ? bytes[group] : 0);
    bytes = skip(in, planes_size(work, summary, 16));
    if (in->damaged)
        return;
    unpack_blocks(work, bytes, summary, false, widths);
    in->damaged = planes_size(work, widths, 8 * list.size) != size;
    if (!in->damaged)
        unpack_blocks(work, planes, widths, is_signed, list);
}

#endif
