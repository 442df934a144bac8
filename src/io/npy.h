/* The header of NumPy's .npy format, versions 1.0 to 3.0. The values follow it, densely.
 *
 *   magic, major, minor, length (2 bytes in version 1, then 4), a Python dictionary of that length
 */
#ifndef HAUL_IO_NPY_H
#define HAUL_IO_NPY_H

#include <shorthaul/base.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HAUL_NPY_MAGIC "\x93NUMPY"
#define HAUL_NPY_MAX_RANK 64
/* Holds any header that haul_npy_write makes. */
#define HAUL_NPY_HEADER_CAPACITY 2048

struct haul_npy {
    char type[16]; /* NumPy's code without the byte order: "f4", "i8", "M8[ns]" */
    bool big_endian;
    bool fortran_order;
    unsigned rank;
    uint64_t shape[HAUL_NPY_MAX_RANK];
};

/* Gives the size of the whole header, from the first 12 or more bytes of a file. */
enum haul_status haul_npy_header_size(const void *bytes, size_t size, size_t *header_size,
                                      struct haul_error *error);

/* Parses the header at the front of `bytes`. */
enum haul_status haul_npy_parse(const void *bytes, size_t size, struct haul_npy *npy,
                                struct haul_error *error);

/* Writes the header that numpy.save would, byte for byte, and returns its size. */
size_t haul_npy_write(const struct haul_npy *npy, char header[HAUL_NPY_HEADER_CAPACITY]);

#endif
