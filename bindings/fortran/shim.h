/* The C half of the Fortran module. It keeps the codec's structs, which grow, out of Fortran:
 * shorthaul.f90 mirrors only the two structs here and `struct haul_error`. */
#ifndef SHORTHAUL_FORTRAN_SHIM_H
#define SHORTHAUL_FORTRAN_SHIM_H

#include <shorthaul/hdf5.h>

#define HAUL_FORTRAN_NAME_CAPACITY 32

/* An array as Fortran declares it: the first axis varies fastest. */
struct haul_fortran_layout {
    int value_size;
    int rank;
    int64_t shape[HAUL_MAX_RANK];
};

/* A call's optional arguments. */
struct haul_fortran_options {
    int mode, mode_count; /* the last of the bounds given, and their number */
    double bound, fill;
    bool has_fill, rewritable;
    char preset[HAUL_FORTRAN_NAME_CAPACITY]; /* ends with a null */
    int tile_rank;                           /* the extents given, of which only 3 are kept */
    int tile[3]; /* the fastest axis first, and 1 for one that is left out */
};

/* The caller gives `*stream` to free(), after a failure too. */
HAUL_API enum haul_status haul_fortran_compress(const struct haul_fortran_layout *layout,
                                                const void *values,
                                                const struct haul_fortran_options *options,
                                                int threads, void **stream, size_t *stream_size,
                                                struct haul_error *error);

/* Refuses a stream that is not of f32 or f64. The axes of one in C's order come reversed, as they
 * do from netCDF and HDF5. */
HAUL_API enum haul_status haul_fortran_inspect(const void *stream, size_t stream_size,
                                               struct haul_fortran_layout *layout,
                                               struct haul_error *error);

/* Refuses a stream whose layout is not `layout`. */
HAUL_API enum haul_status haul_fortran_decompress(const void *stream, size_t stream_size,
                                                  const struct haul_fortran_layout *layout,
                                                  void *values, int threads,
                                                  struct haul_error *error);

HAUL_API enum haul_status
haul_fortran_hdf5_parameters(const struct haul_fortran_options *options,
                             unsigned parameters[HAUL_HDF5_MAX_PARAMETERS], size_t *count,
                             struct haul_error *error);

#endif
