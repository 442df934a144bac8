/* 64-bit XXH3 with seed 0, for 9 bytes or more.
 *
 * A long input is cut into sections of 1 KiB. Each adds sums to eight accumulators, which are then
 * scrambled. So the group finds all the sums at once, and only the scrambling is in sequence. */
#ifndef HAUL_CODEC_GPU_CHECKSUM_H
#define HAUL_CODEC_GPU_CHECKSUM_H

#include "codec/gpu/bytes.h"
#include "codec/gpu/tile.h"

#define FIRST_PRIME 0x9e3779b185ebca87U
#define SMALL_PRIME 0x9e3779b1U

enum {
    LEAST_CHECKSUMMED = 9,
    ACCUMULATORS = 8,
    STRIPE_SIZE = 64,
    SECTION_SIZE = 1024,
};

PORTABLE uint64_t avalanche(uint64_t hash)
{
    hash = (hash ^ hash >> 37) * 0x165667919e3779f9U;
    return hash ^ hash >> 32;
}

PORTABLE uint64_t folded_product(uint64_t a, uint64_t b)
{
    return a * b ^ high_product_64(a, b);
}

PORTABLE uint64_t mix(GLOBAL const uint8_t *bytes, GLOBAL const uint8_t *key)
{
    return folded_product(load_64(bytes) ^ load_64(key), load_64(bytes + 8) ^ load_64(key + 8));
}

PORTABLE uint64_t short_checksum(GLOBAL const uint8_t *bytes, uint32_t size,
                                 GLOBAL const uint8_t *secret)
{
    if (size <= 16) {
        uint64_t first = load_64(bytes) ^ load_64(secret + 24) ^ load_64(secret + 32);
        uint64_t last = load_64(bytes + size - 8) ^ load_64(secret + 40) ^ load_64(secret + 48);
        return avalanche(size + reverse_bytes(first, 8) + last + folded_product(first, last));
    }
    uint64_t hash = size * FIRST_PRIME;
    if (size <= 128) {
        for (uint32_t inset = 0; 2 * inset < size; inset += 16)
            hash += mix(bytes + inset, secret + 2 * inset) +
                    mix(bytes + size - 16 - inset, secret + 2 * inset + 16);
        return avalanche(hash);
    }
    for (uint32_t at = 0; at + 16 <= size; at += 16) {
        hash += mix(bytes + at, secret + (at < 128 ? at : at - 125));
        hash = at == 112 ? avalanche(hash) : hash;
    }
    return avalanche(hash + mix(bytes + size - 16, secret + 119));
}

/* A word of a stripe adds a product to its own accumulator, and itself to the neighbouring one. */
PORTABLE void accumulate(GLOBAL const uint8_t *word, GLOBAL const uint8_t *key, uint64_t sums[2])
{
    uint64_t value = load_64(word), keyed = value ^ load_64(key);
    sums[0] += (keyed & 0xffffffffU) * (keyed >> 32);
    sums[1] += value;
}

PORTABLE uint64_t first_accumulator(uint32_t lane)
{
    const uint64_t primes[ACCUMULATORS] = {
        0xc2b2ae3dU,         FIRST_PRIME, 0xc2b2ae3d27d4eb4fU, 0x165667b19e3779f9U,
        0x85ebca77c2b2ae63U, 0x85ebca77U, 0x27d4eb2f165667c5U, SMALL_PRIME};
    return primes[lane];
}

PORTABLE uint64_t long_checksum(struct work work, GLOBAL const uint8_t *bytes, uint32_t size)
{
    GLOBAL const uint8_t *secret = work.job->secret;
    GLOBAL const uint8_t *last_key = secret + SECRET_SIZE - STRIPE_SIZE;
    GLOBAL uint64_t *partial = (GLOBAL uint64_t *)region(work, TABLE);
    uint32_t last_section = (size - 1) / SECTION_SIZE;
    FOR_EACH (task, (last_section + 1) * ACCUMULATORS) {
        uint32_t start = task / ACCUMULATORS * SECTION_SIZE, inset = task % ACCUMULATORS * 8;
        uint32_t stripes = (uint32_t)smaller(size - 1 - start, SECTION_SIZE) / STRIPE_SIZE;
        uint64_t sums[2] = {0, 0};
        for (uint32_t stripe = 0; stripe < stripes; stripe++)
            accumulate(bytes + start + stripe * STRIPE_SIZE + inset, secret + 8 * stripe + inset,
                       sums);
        if (task / ACCUMULATORS == last_section)
            accumulate(bytes + size - STRIPE_SIZE + inset, last_key - 7 + inset, sums);
        partial[2 * task] = sums[0];
        partial[2 * (task ^ 1) + 1] = sums[1];
    }
    group_barrier();
    LOCAL uint64_t *totals = work.shared->longs;
    FOR_EACH (lane, ACCUMULATORS) {
        uint64_t total = first_accumulator(lane), key = load_64(last_key + 8 * lane);
        for (uint32_t section = 0; section <= last_section; section++) {
            GLOBAL const uint64_t *sums = partial + 2 * (section * ACCUMULATORS + lane);
            total += sums[0] + sums[1];
            total = section < last_section ? (total ^ total >> 47 ^ key) * SMALL_PRIME : total;
        }
        totals[lane] = total ^ load_64(secret + 11 + 8 * lane);
    }
    group_barrier();
    uint64_t hash = size * FIRST_PRIME;
    for (uint32_t lane = 0; lane < ACCUMULATORS; lane += 2)
        hash += folded_product(totals[lane], totals[lane + 1]);
    group_barrier();
    return avalanche(hash);
}

/* `size` leaves out the checksum itself. */
PORTABLE uint64_t record_checksum(struct work work, GLOBAL const uint8_t *record, uint32_t size,
                                  uint32_t number)
{
    uint64_t hash = size > 240 ? long_checksum(work, record, size)
                               : short_checksum(record, size, work.job->secret);
    return hash + work.job->header_checksum + work.job->first_tile + number;
}

#endif
