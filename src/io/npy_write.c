/* Writes a version 1.0 .npy header, which is long enough for every plain array. */
#include "io/npy.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define PREFIX HAUL_NPY_MAGIC "\x01\x00"
#define LENGTH_OFFSET (sizeof PREFIX - 1)
#define DICTIONARY_OFFSET (LENGTH_OFFSET + 2)
#define ALIGNMENT 64
/* NumPy leaves room for the slowest axis to grow to this many digits. */
#define GROWTH_DIGITS 21

static size_t room_to_grow(const struct haul_npy *npy)
{
    if (npy->rank == 0)
        return 0;
    uint64_t slowest = npy->shape[npy->fortran_order ? npy->rank - 1 : 0];
    return GROWTH_DIGITS - (size_t)snprintf(NULL, 0, "%" PRIu64, slowest);
}

static char order_mark(const struct haul_npy *npy)
{
    if (npy->big_endian)
        return '>';
    return npy->type[0] && strcmp(npy->type + 1, "1") == 0 ? '|' : '<'; /* one byte has no order */
}

size_t haul_npy_write(const struct haul_npy *npy, char header[HAUL_NPY_HEADER_CAPACITY])
{
    char *next = header + DICTIONARY_OFFSET;
    next += sprintf(next, "{'descr': '%c%s', 'fortran_order': %s, 'shape': (", order_mark(npy),
                    npy->type, npy->fortran_order ? "True" : "False");
    for (unsigned axis = 0; axis < npy->rank; axis++)
        next += sprintf(next, "%s%" PRIu64, axis > 0 ? ", " : "", npy->shape[axis]);
    next += sprintf(next, "%s), }", npy->rank == 1 ? "," : "");

    size_t used = (size_t)(next - header);
    size_t size = ((used + room_to_grow(npy) + 1) / ALIGNMENT + 1) * ALIGNMENT;
    memset(next, ' ', size - used);
    header[size - 1] = '\n';

    size_t length = size - DICTIONARY_OFFSET;
    memcpy(header, PREFIX, LENGTH_OFFSET);
    header[LENGTH_OFFSET] = (char)(length & 0xff);
    header[LENGTH_OFFSET + 1] = (char)(length >> 8);
    return size;
}
