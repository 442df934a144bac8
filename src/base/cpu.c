#include "base/cpu.h"

#include "base/error.h"

#include <sched.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

const char *haul_isa_name(enum haul_isa isa)
{
    static const char *const names[] = {"portable", "neon", "avx2", "avx512", "avx512-gfni"};
    return names[isa];
}

bool haul_isa_available(enum haul_isa isa)
{
#if defined(__x86_64__)
    __builtin_cpu_init(); /* we may be called from another library's constructor */
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    bool gfni = avx512 && __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("gfni");
    if ((isa == HAUL_ISA_AVX2 && avx2) || (isa == HAUL_ISA_AVX512 && avx512) ||
        (isa == HAUL_ISA_AVX512_GFNI && gfni))
        return true;
#elif defined(__aarch64__)
    if (isa == HAUL_ISA_NEON)
        return true;
#endif
    return isa == HAUL_ISA_PORTABLE;
}

enum haul_status haul_isa_choose(enum haul_isa *isa, struct haul_error *error)
{
    const char *wanted = getenv("SHORTHAUL_ISA");
    bool forced = wanted && *wanted;
    for (int candidate = HAUL_ISA_COUNT - 1; candidate >= 0; candidate--) {
        if (forced && strcasecmp(wanted, haul_isa_name(candidate)) != 0)
            continue;
        if (haul_isa_available(candidate)) {
            *isa = candidate;
            return HAUL_OK;
        }
        if (forced)
            return haul_fail(error, HAUL_UNSUPPORTED, "SHORTHAUL_ISA is %s, which this CPU lacks",
                             wanted);
    }
    return haul_fail(error, HAUL_BAD_ARGUMENT,
                     "SHORTHAUL_ISA is '%s'; use portable, avx2, avx512, avx512-gfni or neon",
                     wanted);
}

unsigned haul_cpu_count(void)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (unsigned)CPU_COUNT(&allowed);
    return (unsigned)sysconf(_SC_NPROCESSORS_ONLN); /* more CPUs than a cpu_set_t holds */
}
