/* The modes and the presets, as the commands and the bindings know them. */
#ifndef HAUL_TERMS_NAMES_H
#define HAUL_TERMS_NAMES_H

#include <shorthaul/codec.h>

#include <string.h>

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

/* Whether decoded values can be compressed again without drifting, asked for or not. */
static inline bool is_rewritable(const struct haul_settings *settings)
{
    return settings->rewritable || settings->preset == HAUL_FAST || settings->bound == 0;
}

/* `settings` in the form that needs no look at the values. A bound of 0 is lossless. */
static inline struct haul_settings with_absolute_bound(const struct haul_settings *settings,
                                                       double bound)
{
    struct haul_settings result = *settings;
    result.mode = bound > 0 ? HAUL_ABSOLUTE : HAUL_LOSSLESS;
    result.bound = bound;
    return result;
}

static inline const char *preset_name(enum haul_preset preset)
{
    static const char *const names[PRESET_COUNT] = PRESET_NAMES;
    return (unsigned)preset < PRESET_COUNT ? names[preset] : "unknown";
}

static inline bool find_preset(const char *name, enum haul_preset *preset)
{
    for (*preset = HAUL_FAST; (int)*preset < PRESET_COUNT; ++*preset)
        if (strcmp(name, preset_name(*preset)) == 0)
            return true;
    return false;
}

#endif
