#include "codec/kernels/kernels.h"

const struct kernels *haul_kernels(enum haul_isa isa)
{
    static const struct kernels *const tables[HAUL_ISA_COUNT] = {
        [HAUL_ISA_PORTABLE] = &haul_kernels_portable,
#if defined(__x86_64__)
        [HAUL_ISA_AVX2] = &haul_kernels_avx2,
        [HAUL_ISA_AVX512] = &haul_kernels_avx512,
        [HAUL_ISA_AVX512_GFNI] = &haul_kernels_avx512_gfni,
#elif defined(__aarch64__)
        [HAUL_ISA_NEON] = &haul_kernels_neon,
#endif
    };
    return tables[isa];
}
