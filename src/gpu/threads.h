#ifndef HAUL_GPU_THREADS_H
#define HAUL_GPU_THREADS_H

/* The threads of a group under CUDA, and the most under OpenCL. */
#define GPU_THREADS 256

#endif
