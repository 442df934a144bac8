/* Between the numbers of an array and reals. Included once for each type by values.h.
 *
 * These loops change the size of their lanes, which compilers do better from plain C than from
 * vector operators. */
#ifndef HAUL_CODEC_KERNELS_CONVERT_H
#define HAUL_CODEC_KERNELS_CONVERT_H

enum {
    F16_SHIFT = 13,      /* from its fraction to that of a float */
    F16_SIGN = 0x8000,   /* and that of a bf16 */
    F16_SPECIAL = 0x7c00 /* the exponent of NaN and infinity */
};
#define F16_RESCALE 0x1p112F /* between the two biases */

INLINE uint32_t bits_of_float(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

INLINE float widen_f16(uint32_t bits)
{
    uint32_t magnitude = bits & (F16_SIGN - 1);
    uint32_t rescaled = bits_of_float(float_of_bits(magnitude << F16_SHIFT) * F16_RESCALE);
    uint32_t special = magnitude >= F16_SPECIAL ? bits_of_float(INFINITY) : 0;
    return float_of_bits(rescaled | special | (bits & F16_SIGN) << 16);
}

INLINE uint16_t narrow_f16(float value)
{
    uint32_t bits = bits_of_float(value * (1 / F16_RESCALE));
    return (uint16_t)(bits >> F16_SHIFT | (bits >> 16 & F16_SIGN));
}

/* A number at any alignment. */
#define UNALIGNED(type, numbers, index)                                                            \
    (((struct __attribute__((packed)) { type number; } *)(numbers))[index].number)

#endif

INLINE real NAMED(widen_one)(enum haul_type type, const void *numbers, size_t at, uint64_t base)
{
    switch (type) {
    case HAUL_F16:
        return widen_f16(UNALIGNED(uint16_t, numbers, at));
    case HAUL_BF16:
        return float_of_bits((uint32_t)UNALIGNED(uint16_t, numbers, at) << 16);
    case HAUL_I8:
        return ((const int8_t *)numbers)[at];
    case HAUL_U8:
        return ((const uint8_t *)numbers)[at];
    case HAUL_I16:
        return UNALIGNED(int16_t, numbers, at);
    case HAUL_U16:
        return UNALIGNED(uint16_t, numbers, at);
    case HAUL_I32:
        return (real)UNALIGNED(int32_t, numbers, at);
    case HAUL_U32:
        return (real)UNALIGNED(uint32_t, numbers, at);
    case HAUL_I64:
        return (real)(int64_t)(UNALIGNED(uint64_t, numbers, at) - base);
    case HAUL_U64:
        return (real)UNALIGNED(uint64_t, numbers, at);
    case HAUL_F32:
        return UNALIGNED(float, numbers, at);
    default:
        return UNALIGNED(real, numbers, at);
    }
}

INLINE void NAMED(narrow_one)(enum haul_type type, void *numbers, size_t at, uint64_t base,
                              real value)
{
    switch (type) {
    case HAUL_F16:
        UNALIGNED(uint16_t, numbers, at) = narrow_f16((float)value);
        return;
    case HAUL_BF16:
        UNALIGNED(uint16_t, numbers, at) = (uint16_t)(bits_of_float((float)value) >> 16);
        return;
    case HAUL_I8:
    case HAUL_U8:
        ((uint8_t *)numbers)[at] = (uint8_t)(int32_t)value;
        return;
    case HAUL_I16:
    case HAUL_U16:
        UNALIGNED(uint16_t, numbers, at) = (uint16_t)(int32_t)value;
        return;
    case HAUL_I32:
        UNALIGNED(int32_t, numbers, at) = (int32_t)value;
        return;
    case HAUL_U32:
        UNALIGNED(uint32_t, numbers, at) = (uint32_t)value;
        return;
    case HAUL_I64:
        UNALIGNED(uint64_t, numbers, at) = (uint64_t)(int64_t)value + base;
        return;
    case HAUL_U64:
        UNALIGNED(uint64_t, numbers, at) = (uint64_t)value;
        return;
    case HAUL_F32:
        UNALIGNED(float, numbers, at) = (float)value;
        return;
    default:
        UNALIGNED(real, numbers, at) = value;
    }
}

struct NAMED(conversion) {
    bool widening;
    size_t count;
    uint64_t base;
};

INLINE void NAMED(convert_with)(enum haul_type type, struct NAMED(conversion) job,
                                void *restrict numbers, real *restrict widened)
{
    if (job.widening)
        for (size_t at = 0; at < job.count; at++)
            widened[at] = NAMED(widen_one)(type, numbers, at, job.base);
    else
        for (size_t at = 0; at < job.count; at++)
            NAMED(narrow_one)(type, numbers, at, job.base, widened[at]);
}

/* Gives each type a loop of its own. */
static void NAMED(convert)(enum haul_type type, struct NAMED(conversion) job, void *numbers,
                           real *widened)
{
#if REAL_BITS == 32
    static const enum haul_type types[] = {HAUL_F32, HAUL_F16, HAUL_BF16, HAUL_I8,
                                           HAUL_U8,  HAUL_I16, HAUL_U16};
#else
    static const enum haul_type types[] = {HAUL_F32, HAUL_F64, HAUL_I32,
                                           HAUL_U32, HAUL_I64, HAUL_U64};
#endif
    UNROLLED (index, sizeof types / sizeof *types)
        if (type == types[index])
            NAMED(convert_with)(types[index], job, numbers, widened);
}

static void NAMED(widen)(enum haul_type type, const void *numbers, size_t count, uint64_t base,
                         void *widened)
{
    NAMED(convert)(type, (struct NAMED(conversion)){true, count, base}, (void *)numbers, widened);
}

static void NAMED(narrow)(const void *widened, size_t count, uint64_t base, enum haul_type type,
                          void *numbers)
{
    NAMED(convert)(type, (struct NAMED(conversion)){false, count, base}, numbers, (real *)widened);
}

static void NAMED(separate)(const void *restrict values, size_t count, void *restrict first,
                            void *restrict second)
{
    for (size_t at = 0; at < count; at++) {
        ((real_word *)first)[at] = UNALIGNED(real_word, values, 2 * at);
        ((real_word *)second)[at] = UNALIGNED(real_word, values, 2 * at + 1);
    }
}

static void NAMED(combine)(const void *restrict first, const void *restrict second, size_t count,
                           void *restrict values)
{
    for (size_t at = 0; at < count; at++) {
        UNALIGNED(real_word, values, 2 * at) = ((const real_word *)first)[at];
        UNALIGNED(real_word, values, 2 * at + 1) = ((const real_word *)second)[at];
    }
}
