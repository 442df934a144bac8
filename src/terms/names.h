/* What the commands and the bindings call the modes and the presets. */
#ifndef HAUL_TERMS_NAMES_H
#define HAUL_TERMS_NAMES_H

#include <shorthaul/codec.h>

/* Initialisers of arrays, indexed by value. */
#define MODE_NAMES                                                                                 \
    {                                                                                              \
        [HAUL_LOSSLESS] = "lossless", [HAUL_ABSOLUTE] = "abs", [HAUL_RELATIVE] = "rel",            \
        [HAUL_POINTWISE] = "pointwise", [HAUL_PSNR] = "psnr", [HAUL_RATIO] = "ratio"               \
    }
#define PRESET_NAMES                                                                               \
    {                                                                                              \
        [HAUL_FAST] = "fast", [HAUL_SMALL] = "small"                                               \
    }

enum {
    MODE_COUNT = HAUL_RATIO + 1,
    PRESET_COUNT = HAUL_SMALL + 1,
};

static inline const char *mode_name(enum haul_mode mode)
{
    static const char *const names[MODE_COUNT] = MODE_NAMES;
    return (unsigned)mode < MODE_COUNT ? names[mode] : "unknown";
}

static inline const char *preset_name(enum haul_preset preset)
{
    static const char *const names[PRESET_COUNT] = PRESET_NAMES;
    return (unsigned)preset < PRESET_COUNT ? names[preset] : "unknown";
}

#endif
