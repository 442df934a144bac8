/* Small arrays that between them take every path through the stages. */
#ifndef TESTS_CODEC_SUPPORT_EXAMPLES_H
#define TESTS_CODEC_SUPPORT_EXAMPLES_H

#include "specimen.h"

#include "codec/rules/format.h"

/* The way that a stream's first tile takes through the stages. */
struct path {
    unsigned stages, code_size;
    bool patched;
};

#define STORED 0, 0, false
#define EXACT(options) EXACT_PATH | (options), 0, false
#define PLAIN(code_size) QUANTIZED_PATH, code_size, false
#define PATCHED(code_size) QUANTIZED_PATH, code_size, true

static const struct example {
    struct haul_array array;
    double bound;
    enum texture texture;
    struct path path;
    uint64_t checksum;
} examples[] = {
    {ARRAY(HAUL_F32, 1000), 0, BITS, {STORED}, 0xaa6f14dfc6561163},
    {ARRAY(HAUL_F64, 1), 0.1, NOISE, {STORED}, 0x5885eec0b17a51e1},
    {ARRAY(HAUL_F32, 50, 70), 0, SMOOTH, {EXACT(0)}, 0x8756424614145329},
    {ARRAY(HAUL_F64, 9, 20, 70), 0, SIGNED, {EXACT(0)}, 0xa9436b1bafd63c52},
    {ARRAY(HAUL_F32, 5000), 1e-9, SMOOTH, {EXACT(0)}, 0x5e39cea4e66fdac7},
    {ARRAY(HAUL_F32, 1000, 3), 0, INTERLEAVED, {EXACT(STAGE_TRANSPOSE)}, 0xfc6d1cc742f17135},
    {ARRAY(HAUL_F64, 3001), 0, INTERLEAVED, {EXACT(STAGE_TRANSPOSE)}, 0x8ad65ad36693cd09},
    {ARRAY(HAUL_F32, 4000), 0, REPEATS, {EXACT(STAGE_DEDUPE)}, 0xbef8e3f65d4cd41a},
    {ARRAY(HAUL_F64, 4000), 0, RUNS, {EXACT(STAGE_DEDUPE)}, 0x13677ad1c83d232a},
    {ARRAY(HAUL_F64, 4000), 0, SITES, {EXACT(EXACT_OPTIONS)}, 0x1c2610018bff7e90},
    {ARRAY(HAUL_F32, 70000), 0.01, CONSTANT, {PLAIN(2)}, 0x3c62f1555d7220d4},
    {ARRAY(HAUL_F32, 20, 50, 70), 0.01, SMOOTH, {PLAIN(2)}, 0x98e47cfeb47e3a15},
    {ARRAY(HAUL_F64, 50, 70), 0.25, QUARTERS, {PLAIN(2)}, 0x37b4329e8bb84ed0},
    {ARRAY(HAUL_F32, 3000), 0.5, INTERLEAVED, {PLAIN(4)}, 0x7de45c171fba2fde},
    {ARRAY(HAUL_F64, 50, 70), 1e-7, SIGNED, {PLAIN(4)}, 0x917bdcd7f11c66d4},
    {ARRAY(HAUL_F64, 50, 70), 0x1p-40, SIGNED, {PLAIN(8)}, 0x66eeaed45f4843db},
    {ARRAY(HAUL_F32, 40, 1100), 0.01, MASKED, {PATCHED(2)}, 0xf5e3ba0c47a2c91e},
    {ARRAY(HAUL_F64, 50, 70), 0.01, MASKED, {PATCHED(2)}, 0x81f8e949b8b23733},
    {ARRAY(HAUL_F32, 50, 70), 1e-4, SPECIALS, {PATCHED(4)}, 0x58b611809ad583cf},
    {ARRAY(HAUL_F64, 50, 70), 1e-7, MASKED, {PATCHED(4)}, 0xc9b4b6aad679962e},
    {ARRAY(HAUL_F64, 50, 70), 1e-11, SPECIALS, {PATCHED(8)}, 0x0cd6204ae10f438d},
};

#endif
