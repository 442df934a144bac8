/* The subset of C that compiles for the host, as CUDA and as OpenCL C, which has no stdint.h.
 *
 * A PORTABLE function takes pointers only to its caller's own variables. */
#ifndef HAUL_BASE_PORTABLE_H
#define HAUL_BASE_PORTABLE_H

#ifdef HAUL_OPENCL_KERNEL

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF
typedef uchar uint8_t;
typedef ushort uint16_t;
typedef short int16_t;
typedef uint uint32_t;
typedef int int32_t;
typedef ulong uint64_t;
typedef long int64_t;
#define PORTABLE static

#else

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __CUDACC__
#define PORTABLE static __device__ __forceinline__
#else
#define PORTABLE static inline
#endif

#endif

#endif
