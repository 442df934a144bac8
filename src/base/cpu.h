/* Chooses the instruction set that kernels use. */
#ifndef HAUL_BASE_CPU_H
#define HAUL_BASE_CPU_H

#include <shorthaul/base.h>

#include <stdbool.h>

/* From slowest to fastest. */
enum haul_isa {
    HAUL_ISA_PORTABLE,
    HAUL_ISA_NEON,
    HAUL_ISA_AVX2,
    HAUL_ISA_AVX512,      /* F, BW, DQ and VL, as on Skylake */
    HAUL_ISA_AVX512_GFNI, /* also VBMI and GFNI, as on Ice Lake and Zen 4 */
    HAUL_ISA_COUNT,
};

const char *haul_isa_name(enum haul_isa isa);
bool haul_isa_available(enum haul_isa isa);

/* The set that SHORTHAUL_ISA names, or else the fastest that this CPU has. */
enum haul_status haul_isa_choose(enum haul_isa *isa, struct haul_error *error);

/* The number of CPUs on which this thread may run. */
unsigned haul_cpu_count(void);

#endif
