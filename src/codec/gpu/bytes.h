/* Fields of a payload, which has no alignment. Every thread keeps the same position in it. */
#ifndef HAUL_CODEC_GPU_BYTES_H
#define HAUL_CODEC_GPU_BYTES_H

#include "codec/gpu/work.h"

/* It reads the aligned words around, which a stream's header and index keep in bounds. */
PORTABLE uint32_t load_32(GLOBAL const uint8_t *at)
{
    uint32_t skew = (size_t)at % 4;
    GLOBAL const uint32_t *aligned = (GLOBAL const uint32_t *)(at - skew);
    return skew ? (uint32_t)(((uint64_t)aligned[1] << 32 | aligned[0]) >> 8 * skew) : aligned[0];
}

PORTABLE uint64_t load_64(GLOBAL const uint8_t *at)
{
    return (uint64_t)load_32(at + 4) << 32 | load_32(at);
}

PORTABLE uint64_t load_field(GLOBAL const uint8_t *at, uint32_t size)
{
    uint64_t value = 0;
    for (uint32_t byte = 0; byte < size; byte++)
        value |= (uint64_t)at[byte] << 8 * byte;
    return value;
}

PORTABLE void store_field(GLOBAL uint8_t *at, uint64_t value, uint32_t size)
{
    for (uint32_t byte = 0; byte < size; byte++)
        at[byte] = (uint8_t)(value >> 8 * byte);
}

PORTABLE void store_32(GLOBAL uint8_t *at, uint32_t word)
{
    if ((size_t)at % 2) {
        store_field(at, word, 4);
    } else {
        ((GLOBAL uint16_t *)at)[0] = (uint16_t)word;
        ((GLOBAL uint16_t *)at)[1] = (uint16_t)(word >> 16);
    }
}

/* An attempt that passes the capacity has lost already, so its further bytes are only counted. */
struct writer {
    GLOBAL uint8_t *at;
    uint32_t size, capacity;
};

PORTABLE void put_at(const struct writer *out, uint32_t position, uint64_t value, uint32_t size)
{
    if (thread_number() == 0 && position + size <= out->capacity)
        store_field(out->at + position, value, size);
}

PORTABLE void put(struct writer *out, uint64_t value, uint32_t size)
{
    put_at(out, out->size, value, size);
    out->size += size;
}

/* Reading past the end gives zeros, so a decoder need check only before it acts on what it read. */
struct reader {
    GLOBAL const uint8_t *at;
    uint32_t left;
    bool damaged;
};

PORTABLE GLOBAL const uint8_t *skip(struct reader *in, uint32_t size)
{
    GLOBAL const uint8_t *start = in->at;
    in->damaged |= size > in->left;
    in->at += in->damaged ? 0 : size;
    in->left -= in->damaged ? 0 : size;
    return start;
}

PORTABLE uint64_t take(struct reader *in, uint32_t size)
{
    GLOBAL const uint8_t *at = skip(in, size);
    return in->damaged ? 0 : load_field(at, size);
}

#endif
