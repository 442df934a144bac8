/* A device's programs and kernels, each loaded at its first use and kept. */
#include "base/error.h"
#include "gpu/backend.h"

#include <stdlib.h>
#include <string.h>

struct loaded_program {
    const struct haul_program *program;
    void *module;
    struct loaded_program *next;
};

static enum haul_status module_of(struct haul_device *device, const struct haul_program *program,
                                  void **module, struct haul_error *error)
{
    for (struct loaded_program *loaded = device->programs; loaded; loaded = loaded->next) {
        if (loaded->program == program) {
            *module = loaded->module;
            return HAUL_OK;
        }
    }
    HAUL_TRY(device->backend->load_program(device, program, module, error));
    struct loaded_program *loaded = malloc(sizeof *loaded);
    if (!loaded) {
        device->backend->unload_program(device, *module);
        return haul_fail(error, HAUL_NO_MEMORY, "no memory for the program %s", program->name);
    }
    *loaded = (struct loaded_program){program, *module, device->programs};
    device->programs = loaded;
    return HAUL_OK;
}

static enum haul_status add_kernel(struct haul_device *device, const struct haul_program *program,
                                   const char *name, size_t memory_size, struct haul_error *error)
{
    void *module;
    HAUL_TRY(module_of(device, program, &module, error));
    size_t name_size = strlen(name) + 1;
    struct haul_kernel *kernel = malloc(sizeof *kernel + name_size);
    if (!kernel)
        return haul_fail(error, HAUL_NO_MEMORY, "no memory for the kernel %s", name);
    *kernel = (struct haul_kernel){
        .device = device, .program = program, .memory_size = memory_size, .next = device->kernels};
    memcpy(kernel->name, name, name_size);

    int code = device->backend->find_kernel(module, kernel);
    if (code == 0)
        device->kernels = kernel;
    else
        free(kernel);
    return haul_device_status(device, code, error, "prepare the kernel %s", name);
}

enum haul_status haul_device_kernel(struct haul_device *device, const struct haul_program *program,
                                    const char *name, size_t memory_size,
                                    struct haul_kernel **kernel, struct haul_error *error)
{
    if (device->group_memory > 0 && memory_size > device->group_memory)
        return haul_fail(error, HAUL_UNSUPPORTED,
                         "the kernel %s needs %zu bytes of shared memory, but %s has %zu", name,
                         memory_size, device->name, device->group_memory);
    for (*kernel = device->kernels; *kernel; *kernel = (*kernel)->next)
        if ((*kernel)->program == program && (*kernel)->memory_size == memory_size &&
            strcmp((*kernel)->name, name) == 0)
            return HAUL_OK;
    HAUL_TRY(add_kernel(device, program, name, memory_size, error));
    *kernel = device->kernels;
    return HAUL_OK;
}

unsigned haul_kernel_capacity(const struct haul_kernel *kernel)
{
    return kernel->capacity > 0 ? kernel->capacity : 1;
}

enum haul_status haul_kernel_launch(struct haul_kernel *kernel, unsigned groups,
                                    const void *const arguments[], unsigned argument_count,
                                    struct haul_error *error)
{
    if (argument_count > HAUL_MAX_KERNEL_ARGUMENTS)
        return haul_fail(error, HAUL_BAD_ARGUMENT, "the kernel %s has more than %d arguments",
                         kernel->name, HAUL_MAX_KERNEL_ARGUMENTS);
    const struct haul_device *device = kernel->device;
    int code = groups > 0 ? device->backend->launch(kernel, groups, arguments, argument_count) : 0;
    return haul_device_status(device, code, error, "launch the kernel %s", kernel->name);
}

void haul_device_unload_programs(struct haul_device *device)
{
    while (device->kernels) {
        struct haul_kernel *kernel = device->kernels;
        device->kernels = kernel->next;
        if (device->backend->release_kernel)
            device->backend->release_kernel(kernel);
        free(kernel);
    }
    while (device->programs) {
        struct loaded_program *loaded = device->programs;
        device->programs = loaded->next;
        device->backend->unload_program(device, loaded->module);
        free(loaded);
    }
}
