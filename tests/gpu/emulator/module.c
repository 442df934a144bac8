/* Every program is compiled into this library, so a module ignores its image, and finds kernels by
 * name among the library's own symbols. */
#include "driver.h"
#include "group.h"

#include "gpu/device.h"
#include "gpu/threads.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FUNCTIONS 64
/* What a launch may have until its function asks for more. */
#define DEFAULT_SHARED_MEMORY (48 << 10)
/* Stands for any kernel's shared variables. */
#define STATIC_SHARED_MEMORY 1024

struct CUfunc_st {
    emulated_kernel *kernel;
    size_t memory_limit;
};

struct CUmod_st {
    unsigned function_count;
    struct CUfunc_st functions[MAX_FUNCTIONS];
};

cuda_result cuModuleLoadData(cuda_module *module, const void *image)
{
    if (fault_is("bad-image"))
        return CUDA_ERROR_INVALID_IMAGE;
    *module = calloc(1, sizeof **module);
    return verdict(image && *module);
}

cuda_result cuModuleUnload(cuda_module module)
{
    free(module);
    return verdict(true);
}

cuda_result cuModuleGetFunction(cuda_function *function, cuda_module module, const char *name)
{
    void *kernel = dlsym(dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD), name);
    if (!kernel || module->function_count == MAX_FUNCTIONS)
        return CUDA_ERROR_NOT_FOUND;
    *function = &module->functions[module->function_count++];
    **function =
        (struct CUfunc_st){(emulated_kernel *)kernel, DEFAULT_SHARED_MEMORY - STATIC_SHARED_MEMORY};
    return verdict(true);
}

cuda_result cuFuncGetAttribute(int *value, unsigned attribute, cuda_function function)
{
    *value = STATIC_SHARED_MEMORY;
    return verdict(function && attribute == CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
}

cuda_result cuFuncSetAttribute(cuda_function function, unsigned attribute, int value)
{
    function->memory_limit = value;
    return verdict(attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES &&
                   value + STATIC_SHARED_MEMORY <= SHARED_MEMORY_LIMIT);
}

cuda_result cuOccupancyMaxActiveBlocksPerMultiprocessor(int *groups, cuda_function function,
                                                        int threads, size_t memory_size)
{
    *groups = 2 * (memory_size + STATIC_SHARED_MEMORY) <= SHARED_MEMORY_LIMIT ? 2 : 1;
    return verdict(threads == GPU_THREADS && memory_size <= function->memory_limit);
}

cuda_result cuLaunchKernel(cuda_function function, unsigned groups, unsigned grid_y,
                           unsigned grid_z, unsigned threads, unsigned block_y, unsigned block_z,
                           unsigned memory_size, cuda_stream stream, void **parameters,
                           void **extra)
{
    (void)stream;
    if (fault_is("failed-launch"))
        return CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES;
    bool flat = grid_y == 1 && grid_z == 1 && block_y == 1 && block_z == 1;
    cuda_result result = verdict(flat && groups > 0 && threads == GPU_THREADS && !extra &&
                                 memory_size <= function->memory_limit);
    if (result != CUDA_SUCCESS)
        return result;
    void *arguments[HAUL_MAX_KERNEL_ARGUMENTS];
    for (unsigned i = 0; i < HAUL_MAX_KERNEL_ARGUMENTS; i++)
        memcpy(&arguments[i], parameters[i], sizeof arguments[i]);
    emulate_launch(function->kernel, groups, memory_size, arguments);
    return CUDA_SUCCESS;
}
