/* The HDF5 library that calls the filter.
 *
 * A process may hold several, such as h5py's and netCDF4's, and an identifier means something only
 * to the one that made it. So the filter links none, and looks up what it needs in its caller. The
 * declarations here are those of every HDF5 since 1.10. */
#ifndef HAUL_FILTER_HOST_H
#define HAUL_FILTER_HOST_H

#include <shorthaul/base.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef int64_t identifier;

enum {
    HOST_MAX_RANK = 32,
    HOST_INTEGER_CLASS = 0,
    HOST_FLOAT_CLASS = 1,
    HOST_COMPOUND_CLASS = 6,
    HOST_COMPLEX_CLASS = 11, /* since HDF5 2.0 */
    HOST_LITTLE_ENDIAN = 0,
    HOST_BIG_ENDIAN = 1,
    HOST_FILL_BY_USER = 2,
    HOST_NEVER_FILL = 1,
    HOST_READING = 0x100, /* a flag of the filter function */
};

/* H5Z_class2_t */
struct host_filter_class {
    int version, number;
    unsigned can_encode, can_decode;
    const char *name;
    int (*can_apply)(identifier creation, identifier type, identifier space);
    int (*set_local)(identifier creation, identifier type, identifier space);
    size_t (*filter)(unsigned flags, size_t parameter_count, const unsigned parameters[],
                     size_t size, size_t *capacity, void **buffer);
};

struct host {
    int (*get_chunk)(identifier creation, int capacity, uint64_t shape[]);
    int (*get_filter)(identifier creation, unsigned position, unsigned *flags, size_t *count,
                      unsigned parameters[], size_t name_capacity, char name[],
                      unsigned *abilities);
    int (*modify_filter)(identifier creation, int number, unsigned flags, size_t count,
                         const unsigned parameters[]);
    int (*fill_defined)(identifier creation, int *by_whom);
    int (*get_fill_time)(identifier creation, int *when);
    int (*get_fill)(identifier creation, identifier type, void *fill);
    int (*get_class)(identifier type);
    int (*get_order)(identifier type);
    size_t (*get_size)(identifier type);
    size_t (*get_precision)(identifier type);
    size_t (*get_exponent_bias)(identifier type);
    int (*get_sign)(identifier type); /* 0 if it is unsigned */
    identifier (*get_base_type)(identifier type);
    int (*get_member_count)(identifier type);
    char *(*get_member_name)(identifier type, unsigned member);
    size_t (*get_member_offset)(identifier type, unsigned member);
    identifier (*get_member_type)(identifier type, unsigned member);
    int (*close_type)(identifier type);
    int (*free_memory)(void *memory);
    int (*push_error)(identifier stack, const char *file, const char *function, unsigned line,
                      identifier class, identifier major, identifier minor, const char *format,
                      ...);
    const identifier *error_class, *pipeline_error, *filter_error;
};

/* `caller` is an address in the library's code. Returns false if that exports no usable HDF5. */
bool haul_host_find(const void *caller, struct host *host);

/* Puts the message on the library's error stack, where h5py and the HDF5 tools show it. */
void haul_host_report(const void *caller, const struct haul_error *error);

#endif
