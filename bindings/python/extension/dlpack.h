/* The layout in memory that DLPack 1 prescribes. Debian's header predates the versioned tensor. */
#ifndef HAUL_PYTHON_DLPACK_H
#define HAUL_PYTHON_DLPACK_H

#include <stdint.h>

enum {
    DLPACK_MAJOR_VERSION = 1,
    DLPACK_CUDA = 2,
};

struct dlpack_tensor {
    void *data;
    int32_t device_type, device_number;
    int32_t rank;
    uint8_t type_code, type_bits;
    uint16_t type_lanes;
    int64_t *shape;
    int64_t *strides; /* in values; NULL means C order */
    uint64_t byte_offset;
};

/* A consumer renames the capsule that it takes, and must then call `release` itself. */
#define DLPACK_LEGACY_NAME "dltensor"
#define DLPACK_VERSIONED_NAME "dltensor_versioned"

struct dlpack_legacy {
    struct dlpack_tensor tensor;
    void *context;
    void (*release)(struct dlpack_legacy *self);
};

struct dlpack_versioned {
    uint32_t major_version, minor_version;
    void *context;
    void (*release)(struct dlpack_versioned *self);
    uint64_t flags;
    struct dlpack_tensor tensor;
};

#endif
