/* The CUDA back end, on the driver interface. */
#include "base/error.h"
#include "gpu/backend.h"
#include "gpu/cuda_calls.h"
#include "gpu/threads.h"

#include <stdint.h>
#include <stdlib.h>

/* The shared memory that is left for a kernel's GROUP_VARIABLEs. */
#define VARIABLE_ROOM (16 << 10)

enum {
    CUDA_CONSTANTS(CONSTANT_AS_ENUMERATOR)
};

struct cuda {
    struct haul_device device;
    struct {
        CUDA_CALLS(CALL_AS_FIELD)
    } calls;
    int ordinal, handle, shared_memory;
    cuda_context context;
};

static struct cuda *cuda_of(const struct haul_device *device)
{
    return (struct cuda *)device;
}

static int leave_context(struct cuda *cuda, cuda_result result)
{
    cuda_context left;
    cuda->calls.pop_context(&left);
    return (int)result;
}

/* Makes one call with the device's context current, and leaves the caller's as it was. */
#define IN_CONTEXT(device, call, ...)                                                              \
    ((int)cuda_of(device)->calls.push_context(cuda_of(device)->context)                            \
         ?: leave_context(cuda_of(device), cuda_of(device)->calls.call(__VA_ARGS__)))

static const char *explain(const struct haul_device *device, int code)
{
    const char *text = NULL;
    cuda_of(device)->calls.explain(code, &text);
    return text ? text : "unknown error";
}

static bool is_out_of_memory(int code)
{
    return code == CUDA_ERROR_OUT_OF_MEMORY;
}

/* ---- Memory ---- */

static int allocate(struct haul_device *device, size_t size, void **memory)
{
    cuda_address address = 0;
    int code = IN_CONTEXT(device, allocate, &address, size);
    if (code == 0)
        *memory = (void *)(uintptr_t)address; /* NOLINT(performance-no-int-to-ptr) */
    return code;
}

static void release(struct haul_device *device, void *memory)
{
    (void)IN_CONTEXT(device, release, (uintptr_t)memory);
}

/* The range is the reserved one, not the mapped one, so an array that spans several mappings, as
 * PyTorch's expandable segments make them, is measured whole. */
static bool measure(struct haul_device *device, const void *memory, size_t *size)
{
    unsigned managed = 0;
    int ordinal = -1;
    cuda_address address = (uintptr_t)memory, start = 0;
    size_t extent = 0;
    unsigned attributes[] = {CU_POINTER_ATTRIBUTE_IS_MANAGED, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
                             CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
                             CU_POINTER_ATTRIBUTE_RANGE_SIZE};
    void *answers[] = {&managed, &ordinal, &start, &extent};
    int code = IN_CONTEXT(device, pointer_attributes, 4, attributes, answers, address);
    *size = start + extent - address;
    return code == 0 && address - start < extent &&
           (managed || ordinal == cuda_of(device)->ordinal);
}

/* CUDA stages up to 64 KB of pageable memory at once, without waiting for the stream. */
static int upload(struct haul_device *device, void *memory, size_t offset, const void *bytes,
                  size_t size)
{
    return IN_CONTEXT(device, upload, (uintptr_t)memory + offset, bytes, size, device->stream);
}

static int download(struct haul_device *device, void *bytes, const void *memory, size_t offset,
                    size_t size)
{
    return IN_CONTEXT(device, download, bytes, (uintptr_t)memory + offset, size, device->stream);
}

static int clear(struct haul_device *device, void *memory, size_t size)
{
    return IN_CONTEXT(device, fill, (uintptr_t)memory, 0, size, device->stream);
}

static int copy(struct haul_device *device, void *to, const void *from, size_t size)
{
    return IN_CONTEXT(device, copy, (uintptr_t)to, (uintptr_t)from, size, device->stream);
}

static int wait_for_stream(struct haul_device *device)
{
    return IN_CONTEXT(device, wait, device->stream);
}

/* ---- Kernels ---- */

static enum haul_status load_program(struct haul_device *device, const struct haul_program *program,
                                     void **module, struct haul_error *error)
{
    if (!program->cuda_image)
        return haul_fail(error, HAUL_UNSUPPORTED,
                         "this Shorthaul was built without nvcc, so it has no CUDA kernels: "
                         "build it again with nvcc on the PATH, or use OpenCL");
    cuda_module loaded = NULL;
    int code = IN_CONTEXT(device, load_module, &loaded, program->cuda_image);
    *module = loaded;
    return haul_device_status(device, code, error, "load the program %s", program->name);
}

static void unload_program(struct haul_device *device, void *module)
{
    (void)IN_CONTEXT(device, unload_module, module);
}

/* A launch gets more than 48 KiB only from a function that has asked. Asking for all there is costs
 * nothing, and serves every size that the function is launched with. */
static int allow_all_shared_memory(struct haul_device *device, cuda_function function)
{
    int variables = 0;
    return IN_CONTEXT(device, function_attribute, &variables, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
                      function)
               ?: IN_CONTEXT(device, set_function_attribute, function,
                             CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                             cuda_of(device)->shared_memory - variables);
}

static int find_kernel(void *module, struct haul_kernel *kernel)
{
    struct haul_device *device = kernel->device;
    cuda_function function = NULL;
    int groups = 0;
    int code = IN_CONTEXT(device, get_function, &function, module, kernel->name);
    if (code == 0)
        code = allow_all_shared_memory(device, function);
    if (code == 0)
        code = IN_CONTEXT(device, occupancy, &groups, function, GPU_THREADS, kernel->memory_size);
    kernel->handle = function;
    kernel->capacity = groups * device->multiprocessors;
    return code;
}

static int launch(struct haul_kernel *kernel, unsigned groups, const void *const arguments[],
                  unsigned argument_count)
{
    /* The driver reads as many as the kernel declares, so every one is there to be read. */
    cuda_address addresses[HAUL_MAX_KERNEL_ARGUMENTS];
    void *parameters[HAUL_MAX_KERNEL_ARGUMENTS];
    for (unsigned i = 0; i < HAUL_MAX_KERNEL_ARGUMENTS; i++) {
        addresses[i] = i < argument_count ? (uintptr_t)arguments[i] : 0;
        parameters[i] = &addresses[i];
    }
    return IN_CONTEXT(kernel->device, launch, kernel->handle, groups, 1, 1, GPU_THREADS, 1, 1,
                      kernel->memory_size, kernel->device->stream, parameters, NULL);
}

/* ---- Devices ---- */

static void close_device(struct haul_device *device)
{
    struct cuda *cuda = cuda_of(device);
    if (cuda->context)
        cuda->calls.release_context(cuda->handle);
}

static const struct backend backend = {
    .name = "CUDA",
    .close = close_device,
    .explain = explain,
    .is_out_of_memory = is_out_of_memory,
    .allocate = allocate,
    .release = release,
    .measure = measure,
    .memory_is_address = true,
    .upload = upload,
    .download = download,
    .clear = clear,
    .copy = copy,
    .wait = wait_for_stream,
    .load_program = load_program,
    .unload_program = unload_program,
    .find_kernel = find_kernel,
    .launch = launch,
};

static enum haul_status choose_device(struct cuda *cuda, unsigned number, struct haul_error *error)
{
    int count = 0;
    int code = (int)(cuda->calls.initialize(0) ?: cuda->calls.count_devices(&count));
    if (code != 0 && code != CUDA_ERROR_NO_DEVICE)
        return haul_fail(error, HAUL_UNSUPPORTED, "cannot start CUDA: %s (CUDA error %d)",
                         explain(&cuda->device, code), code);
    if (number >= (unsigned)count)
        return haul_fail(error, HAUL_UNSUPPORTED, "there is no CUDA device %u: the driver finds %d",
                         number, count);
    cuda->ordinal = (int)number;
    return HAUL_OK;
}

static cuda_result describe_device(struct cuda *cuda)
{
    struct haul_device *device = &cuda->device;
    int multiprocessors = 0;
    cuda_result result = cuda->calls.get_device(&cuda->handle, cuda->ordinal);
    if (result == 0)
        result = cuda->calls.device_name(device->name, sizeof device->name, cuda->handle);
    if (result == 0)
        result = cuda->calls.device_attribute(
            &multiprocessors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, cuda->handle);
    if (result == 0)
        result = cuda->calls.device_attribute(&cuda->shared_memory,
                                              CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN,
                                              cuda->handle);
    device->multiprocessors = multiprocessors;
    device->group_memory = cuda->shared_memory - VARIABLE_ROOM;
    return result;
}

enum haul_status haul_cuda_open(unsigned number, struct haul_device **device,
                                struct haul_error *error)
{
    static const char *const symbols[] = {CUDA_CALLS(CALL_AS_NAME) NULL};
    struct cuda *cuda = calloc(1, sizeof *cuda);
    if (!cuda)
        return haul_fail(error, HAUL_NO_MEMORY, "no memory for a CUDA device");
    cuda->device.backend = &backend;
    *device = &cuda->device;
    HAUL_TRY(haul_library_open("libcuda.so.1", symbols, &cuda->calls, error));
    HAUL_TRY(choose_device(cuda, number, error));
    cuda_result result =
        describe_device(cuda) ?: cuda->calls.retain_context(&cuda->context, cuda->handle);
    return haul_device_status(*device, (int)result, error, "open a context");
}
