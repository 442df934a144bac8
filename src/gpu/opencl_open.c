/* Finds an OpenCL device, checks that it can run our kernels, and sizes their groups. */
#include "base/error.h"
#include "gpu/opencl.h"
#include "gpu/threads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_PLATFORMS 16
#define MAX_PLATFORM_DEVICES 64

/* A CPU runs a group's threads in turn, so more of them only add the cost of each barrier. */
#define CPU_THREADS 1
/* OpenCL cannot say how many groups a GPU's multiprocessor holds. */
#define GPU_GROUPS_PER_MULTIPROCESSOR 4

/* An answer that the driver does not give is 0. Narrow ones fill the low bytes. */
static uint64_t device_number(const struct opencl *opencl, opencl_device device, unsigned query)
{
    uint64_t answer = 0;
    opencl->calls.device_info(device, query, sizeof answer, &answer, NULL);
    return answer;
}

/* The caller frees it. */
static char *device_text(const struct opencl *opencl, unsigned query)
{
    size_t size = 0;
    opencl->calls.device_info(opencl->handle, query, 0, NULL, &size);
    char *text = calloc(size + 1, 1);
    if (text)
        opencl->calls.device_info(opencl->handle, query, size, text, NULL);
    return text;
}

static bool is_gpu(const struct opencl *opencl, opencl_device device)
{
    return device_number(opencl, device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU;
}

/* Counts a platform's GPUs, or its other devices, onto `*count`, and takes the one at `number`. */
static void search_platform(struct opencl *opencl, opencl_platform platform, bool gpus,
                            unsigned number, unsigned *count)
{
    opencl_device devices[MAX_PLATFORM_DEVICES];
    unsigned found = 0;
    uint64_t types = CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR;
    if (opencl->calls.get_devices(platform, types, MAX_PLATFORM_DEVICES, devices, &found) != 0)
        return;
    for (unsigned i = 0; i < found && i < MAX_PLATFORM_DEVICES; i++)
        if (is_gpu(opencl, devices[i]) == gpus && (*count)++ == number)
            opencl->handle = devices[i];
}

static enum haul_status choose_device(struct opencl *opencl, unsigned number,
                                      struct haul_error *error)
{
    opencl_platform platforms[MAX_PLATFORMS];
    unsigned found = 0, count = 0;
    if (opencl->calls.get_platforms(MAX_PLATFORMS, platforms, &found) != 0)
        found = 0;
    for (int pass = 0; pass < 2; pass++)
        for (unsigned i = 0; i < found && i < MAX_PLATFORMS; i++)
            search_platform(opencl, platforms[i], pass == 0, number, &count);
    if (!opencl->handle)
        return haul_fail(error, HAUL_UNSUPPORTED,
                         "there is no OpenCL device %u: the installed drivers find %u", number,
                         count);
    return HAUL_OK;
}

/* Returns NULL if the device has all that kernels rely on. */
static const char *missing_feature(const char *extensions, uint64_t float_features)
{
    if (!strstr(extensions, "cl_khr_fp64"))
        return "double precision (cl_khr_fp64)";
    if (!strstr(extensions, "cl_khr_int64_base_atomics"))
        return "64-bit atomic operations (cl_khr_int64_base_atomics)";
    return float_features & CL_FP_DENORM ? NULL : "denormal numbers in single precision";
}

static enum haul_status choose_threads(struct opencl *opencl, struct haul_error *error)
{
    size_t most = GPU_THREADS;
    while (most > 1 && most > device_number(opencl, opencl->handle, CL_DEVICE_MAX_WORK_GROUP_SIZE))
        most /= 2;
    bool gpu = is_gpu(opencl, opencl->handle);
    opencl->threads = gpu ? most : CPU_THREADS;
    opencl->groups_per_multiprocessor = gpu ? GPU_GROUPS_PER_MULTIPROCESSOR : 1;

    const char *wish = getenv("SHORTHAUL_OPENCL_THREADS");
    if (!wish || wish[0] == '\0')
        return HAUL_OK;
    char *end;
    opencl->threads = strtoul(wish, &end, 10);
    if (*end != '\0' || opencl->threads > most || __builtin_popcountl(opencl->threads) != 1)
        return haul_fail(
            error, HAUL_BAD_ARGUMENT,
            "SHORTHAUL_OPENCL_THREADS is \"%s\", but %s needs a power of two up to %zu", wish,
            opencl->device.name, most);
    return HAUL_OK;
}

static enum haul_status describe_device(struct opencl *opencl, struct haul_error *error)
{
    struct haul_device *device = &opencl->device;
    uint64_t float_features = device_number(opencl, opencl->handle, CL_DEVICE_SINGLE_FP_CONFIG);
    opencl->divides_exactly = float_features & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    device->multiprocessors = device_number(opencl, opencl->handle, CL_DEVICE_MAX_COMPUTE_UNITS);

    char *name = device_text(opencl, CL_DEVICE_NAME);
    char *extensions = device_text(opencl, CL_DEVICE_EXTENSIONS);
    bool answered = name && extensions;
    const char *missing = answered ? missing_feature(extensions, float_features) : NULL;
    snprintf(device->name, sizeof device->name, "%s", answered ? name : "");
    free(extensions);
    free(name);
    if (!answered)
        return haul_fail(error, HAUL_NO_MEMORY, "no memory to describe an OpenCL device");
    if (missing)
        return haul_fail(error, HAUL_UNSUPPORTED, "%s lacks %s", device->name, missing);
    return choose_threads(opencl, error);
}

static enum haul_status open_driver(struct haul_device **device, struct haul_error *error)
{
    static const char *const symbols[] = {OPENCL_CALLS(CALL_AS_NAME) NULL};
    struct opencl *opencl = calloc(1, sizeof *opencl);
    if (!opencl)
        return haul_fail(error, HAUL_NO_MEMORY, "no memory for an OpenCL device");
    opencl->device.backend = &haul_opencl_backend;
    *device = &opencl->device;
    return haul_library_open("libOpenCL.so.1", symbols, &opencl->calls, error);
}

enum haul_status haul_opencl_open(unsigned number, struct haul_device **device,
                                  struct haul_error *error)
{
    HAUL_TRY(open_driver(device, error));
    struct opencl *opencl = (struct opencl *)*device;
    HAUL_TRY(choose_device(opencl, number, error));
    HAUL_TRY(describe_device(opencl, error));
    int code;
    opencl->context = opencl->calls.create_context(NULL, 1, &opencl->handle, NULL, NULL, &code);
    if (code == 0)
        opencl->device.first_stream =
            opencl->calls.create_queue(opencl->context, opencl->handle, 0, &code);
    return haul_device_status(*device, code, error, "open a context");
}

enum haul_status haul_opencl_adopt(void *queue, struct haul_device **device,
                                   struct haul_error *error)
{
    HAUL_TRY(open_driver(device, error));
    struct opencl *opencl = (struct opencl *)*device;
    void *context, *handle;
    uint64_t properties;
    if (opencl->calls.queue_info(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL) != 0 ||
        opencl->calls.queue_info(queue, CL_QUEUE_DEVICE, sizeof handle, &handle, NULL) != 0 ||
        opencl->calls.queue_info(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties,
                                 NULL) != 0)
        return haul_fail(error, HAUL_BAD_ARGUMENT, "the OpenCL queue is not valid");
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return haul_fail(error, HAUL_BAD_ARGUMENT, "the OpenCL queue must run its work in order");
    opencl->calls.retain_context(context);
    opencl->calls.retain_queue(queue);
    opencl->handle = handle;
    opencl->context = context;
    opencl->device.first_stream = queue;
    return describe_device(opencl, error);
}
