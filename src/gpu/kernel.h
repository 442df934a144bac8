/* What a kernel may use, so that one source builds as CUDA and as OpenCL C.
 *
 * A kernel runs as groups of THREADS threads. Every thread of a group must reach each barrier and
 * each warp or group operation, since OpenCL builds those on local memory. */
#ifndef HAUL_GPU_KERNEL_H
#define HAUL_GPU_KERNEL_H

#include "base/portable.h"

#define UNROLL _Pragma("unroll")

#ifdef HAUL_OPENCL_KERNEL
#include "gpu/kernel_opencl.h"
#else
#include "gpu/kernel_cuda.h"
#endif

#include "gpu/kernel_group.h"

#endif
