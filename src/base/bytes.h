/* Little-endian fields in byte buffers. */
#ifndef HAUL_BASE_BYTES_H
#define HAUL_BASE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "Shorthaul needs a little-endian host");
_Static_assert(sizeof(size_t) == sizeof(uint64_t), "Shorthaul needs a 64-bit host");

/* Writers do not check for room. Each returns the position after what it wrote. */

static inline uint8_t *put_bytes(uint8_t *out, const void *bytes, size_t size)
{
    memcpy(out, bytes, size);
    return out + size;
}

/* Writes the low `size` bytes of `value`. */
static inline uint8_t *put_integer(uint8_t *out, uint64_t value, size_t size)
{
    return put_bytes(out, &value, size);
}

static inline uint8_t *put_double(uint8_t *out, double value)
{
    return put_bytes(out, &value, sizeof value);
}

#define MAX_VARINT_SIZE 9

/* LEB128, for values below 2^63. */
static inline uint8_t *put_varint(uint8_t *out, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        *out++ = (uint8_t)(value | 0x80);
    *out++ = (uint8_t)value;
    return out;
}

static inline uint64_t load_integer(const void *bytes, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, bytes, size);
    return value;
}

static inline float float_of_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Reading past the end gives zeros and sets `overrun`, so a parser can check once. */
struct reader {
    const uint8_t *at;
    size_t left;
    bool overrun;
};

/* Returns NULL if fewer than `size` bytes are left. */
static inline const uint8_t *take_bytes(struct reader *in, size_t size)
{
    if (size > in->left) {
        in->overrun = true;
        return NULL;
    }
    const uint8_t *bytes = in->at;
    in->at += size;
    in->left -= size;
    return bytes;
}

static inline uint64_t take_integer(struct reader *in, size_t size)
{
    const uint8_t *bytes = take_bytes(in, size);
    return bytes ? load_integer(bytes, size) : 0;
}

static inline double take_double(struct reader *in)
{
    uint64_t bits = take_integer(in, sizeof bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint64_t take_varint(struct reader *in)
{
    uint64_t value = 0;
    for (unsigned place = 0; place < MAX_VARINT_SIZE; place++) {
        uint64_t byte = take_integer(in, 1);
        value |= (byte & 0x7f) << (7 * place);
        if (byte < 0x80)
            return value;
    }
    in->overrun = true;
    return 0;
}

#endif
