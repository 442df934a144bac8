/* Reads and writes a tile's values in the array. */
#ifndef HAUL_CODEC_GPU_TILE_H
#define HAUL_CODEC_GPU_TILE_H

#include "codec/gpu/work.h"

#define WIDE_SIZE 16

/* With both numbers at most 2^15, a multiplication divides exactly. */
PORTABLE uint32_t reciprocal(uint32_t divisor)
{
    return 0x80000000U / divisor + 1;
}

PORTABLE uint32_t divide(uint32_t dividend, uint32_t by_reciprocal)
{
    return high_product_32(2 * dividend, by_reciprocal);
}

PORTABLE struct tile find_tile(GLOBAL const struct job *job, GLOBAL uint8_t *values,
                               uint32_t number)
{
    struct tiling tiling = job->tiling;
    size_t shape[AXES];
    struct tile tile;
    tile.origin =
        values + (locate_tile(&tiling, job->first_tile + number, shape) - job->values_offset);
    tile.size = (uint32_t)tiling.value_size;
    tile.rows = (uint32_t)shape[ROWS];
    tile.columns = (uint32_t)shape[COLUMNS];
    tile.count = (uint32_t)shape[PLANES] * tile.rows * tile.columns;
    tile.per_row = reciprocal(tile.rows);
    tile.per_column = reciprocal(tile.columns);
    tile.row_stride = (uint32_t)tiling.extent[COLUMNS] * tile.size;
    tile.plane_stride = (uint32_t)tiling.extent[ROWS] * tile.row_stride;
    tile.swap = job->swap;
    tile.wide = false;
    return tile;
}

PORTABLE bool allows_wide(const struct tile *tile)
{
    uint32_t stride = tile->count > tile->columns ? tile->row_stride : 0;
    return ((size_t)tile->origin | stride | tile->columns * tile->size) % WIDE_SIZE == 0;
}

PORTABLE uint32_t planes_of(const struct tile *tile)
{
    return divide(divide(tile->count, tile->per_column), tile->per_row);
}

PORTABLE GLOBAL uint8_t *place_in_tile(const struct tile *tile, uint32_t index)
{
    uint32_t line = divide(index, tile->per_column), plane = divide(line, tile->per_row);
    return tile->origin +
           (plane * tile->plane_stride + (line - plane * tile->rows) * tile->row_stride +
            (index - line * tile->columns) * tile->size);
}

PORTABLE uint64_t reverse_bytes(uint64_t bits, uint32_t size)
{
    bits = bits << 32 | bits >> 32;
    bits = (bits & 0x0000ffff0000ffffU) << 16 | (bits >> 16 & 0x0000ffff0000ffffU);
    bits = (bits & 0x00ff00ff00ff00ffU) << 8 | (bits >> 8 & 0x00ff00ff00ff00ffU);
    return bits >> (64 - 8 * size);
}

PORTABLE uint64_t read_value(const struct tile *tile, uint32_t index)
{
    uint64_t bits = load_bits(place_in_tile(tile, index), tile->size);
    return tile->swap ? reverse_bytes(bits, tile->size) : bits;
}

PORTABLE void write_value(const struct tile *tile, uint32_t index, uint64_t bits)
{
    store_bits(place_in_tile(tile, index), tile->size,
               tile->swap ? reverse_bytes(bits, tile->size) : bits);
}

/* The same tile in the host's byte order, with fields that the compiler knows. */
PORTABLE struct tile specialised(const struct tile *tile, uint32_t size, bool wide)
{
    struct tile known = *tile;
    known.size = size;
    known.swap = false;
    known.wide = wide;
    return known;
}

/* A run is what a thread moves at once: a wide access if the tile allows, or else one value. */
#define MAX_RUN_LENGTH (WIDE_SIZE / 4)

PORTABLE uint32_t run_length(const struct tile *tile)
{
    return tile->wide ? WIDE_SIZE / tile->size : 1;
}

PORTABLE void read_run(const struct tile *tile, uint32_t first, uint32_t words[4])
{
    if (tile->wide) {
        load_wide(place_in_tile(tile, first), words);
    } else {
        uint64_t bits = read_value(tile, first);
        words[0] = (uint32_t)bits;
        words[1] = (uint32_t)(bits >> 32);
    }
}

PORTABLE uint64_t value_in_run(const uint32_t words[4], uint32_t size, uint32_t index)
{
    return size == 4 ? words[index] : (uint64_t)words[2 * index + 1] << 32 | words[2 * index];
}

PORTABLE void write_run(const struct tile *tile, uint32_t first,
                        const uint64_t bits[MAX_RUN_LENGTH])
{
    if (!tile->wide) {
        write_value(tile, first, bits[0]);
        return;
    }
    uint32_t words[4];
    UNROLL
    for (uint32_t word = 0; word < 4; word++)
        words[word] = (uint32_t)(tile->size == 4 ? bits[word] : bits[word / 2] >> 32 * (word % 2));
    store_wide(place_in_tile(tile, first), words);
}

#endif
