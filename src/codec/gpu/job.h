/* What the host tells the kernels, and what they answer. */
#ifndef HAUL_CODEC_GPU_JOB_H
#define HAUL_CODEC_GPU_JOB_H

#include "codec/rules/grid.h"

#define SECRET_SIZE 192 /* of XXH3 */

/* The parts of one group's scratch memory. */
enum region {
    BEST_RECORD, /* these two change places as attempts win */
    RIVAL_RECORD,
    VALUES,
    MORE_VALUES,
    LOW_WORDS, /* unless they fit in the group's own memory */
    HIGH_WORDS,
    FIRST_SHORTS,
    SECOND_SHORTS,
    THIRD_SHORTS,
    WIDTHS,
    WIDTHS_OF_WIDTHS,
    TABLE, /* of hashes, or the partial sums of a checksum */
    REGION_COUNT,
};

/* A thread takes a block at a time. With a gap after each, neighbours use different banks. */
#define BLOCK_GAP 4

PORTABLE size_t list_size(size_t count, size_t word_size)
{
    return divide_up(count, BLOCK_LENGTH) * (BLOCK_LENGTH * word_size + BLOCK_GAP);
}

struct outcome {
    uint32_t tiles_claimed;
    uint32_t tiles_from_damage; /* from the first damaged one to the end; 0 if all are sound */
    uint64_t size;              /* of what was encoded, whether or not it fitted */
};

/* Some whole bands of an array, and their part of a stream: a header, which may be left out, their
 * records, and their entries of the index. */
struct job {
    struct outcome outcome;
    struct tiling tiling;
    struct grid grid;
    struct quantizer whole; /* of the whole grid */
    uint32_t stages, swap;
    uint64_t header_checksum;
    uint64_t first_tile, values_offset, values_size;
    uint32_t tile_count, header_size;
    uint64_t records_start; /* the position that the index gives for the first record */
    uint64_t stream_size;   /* or the room for it */
    uint32_t group_memory;
    uint32_t regions[REGION_COUNT + 1]; /* offsets; the last is the size of a group's scratch */
    uint8_t secret[SECRET_SIZE];
    uint8_t header[MAX_HEADER_SIZE];
};

#endif
