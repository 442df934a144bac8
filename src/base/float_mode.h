/* Shields a computation from the caller's floating-point mode.
 *
 * Simulation codes often flush subnormals to zero or trap on NaN. Either would change our bytes
 * or kill the process, so arithmetic on users' values runs between these two calls. On x86 they
 * touch the one register directly, since fesetenv also reloads the slow x87 state. */
#ifndef HAUL_BASE_FLOAT_MODE_H
#define HAUL_BASE_FLOAT_MODE_H

#include <stdint.h>

#if defined(__x86_64__)

typedef uint32_t float_mode;

static inline void float_mode_restore(float_mode mode)
{
    __asm__ volatile("ldmxcsr %0" : : "m"(mode) : "memory");
}

static inline float_mode float_mode_reset(void)
{
    enum {
        FLAGS = 0x3f,
        DEFAULT_CONTROLS = 0x1f80,
    };
    float_mode saved;
    __asm__ volatile("stmxcsr %0" : "=m"(saved) : : "memory");
    if ((saved & ~(float_mode)FLAGS) != DEFAULT_CONTROLS)
        float_mode_restore(DEFAULT_CONTROLS);
    return saved;
}

#else

#include <fenv.h>

typedef fenv_t float_mode;

static inline void float_mode_restore(float_mode mode)
{
    (void)fesetenv(&mode);
}

static inline float_mode float_mode_reset(void)
{
    float_mode saved;
    (void)fegetenv(&saved);
    (void)fesetenv(FE_DFL_ENV);
    return saved;
}

#endif

#endif
