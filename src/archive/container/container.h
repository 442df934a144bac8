/* The variables of an HDF5 or classic netCDF file, in one form. */
#ifndef HAUL_ARCHIVE_CONTAINER_H
#define HAUL_ARCHIVE_CONTAINER_H

#include "archive/sample.h"
#include "archive/slab.h"
#include "base/error.h"
#include "io/output.h"
#include "terms/numbers.h"

#define MAX_ATTRIBUTE_NUMBERS 16

/* Text or a few numbers: enough to follow the conventions. Copies are made from the file. */
struct attribute {
    char *name, *text;
    size_t count;
    double numbers[MAX_ATTRIBUTE_NUMBERS];
};

struct variable {
    char *name;              /* its path, without the leading slash */
    uint64_t place;          /* its number in a classic file, or its address in HDF5 */
    struct haul_array array; /* as it is read: other numbers are widened to f64 */
    bool is_numeric;
    bool is_typed;              /* the codec has its type, in which it is read */
    bool is_encoded;            /* by any filter, so that a chunk can only be read whole */
    bool is_coordinate;         /* it gives the values along a dimension */
    bool is_elsewhere;          /* its values lie in other files */
    bool is_sparse;             /* some of its storage was never written */
    bool has_fill;              /* `blank` marks missing data */
    char blank[MAX_VALUE_SIZE]; /* what unwritten values read as */
    uint64_t chunk[MAX_AXES];   /* all ones if it is not chunked */
    /* The numbers of the chunks written, in C order, if they are few. Otherwise NULL. */
    uint64_t *written;
    size_t written_count;
    uint64_t size, stored_size;
    bool is_filtered; /* by us, with `settings` */
    struct haul_settings settings;
    struct attribute *attributes;
    size_t attribute_count;
};

struct container {
    const char *name, *path;
    bool writable, caches_chunks;
    struct haul_progress progress;
    uint64_t done, total; /* values, for the progress */
    struct variable *variables;
    size_t variable_count;
    struct variable **by_name; /* sorted */

    const struct container_kind *kind;
    int64_t handle;
    const struct variable *current; /* the last one read, which stays open */
    int64_t current_handle;
};

struct container_kind {
    /* Opens the file and lists its variables. */
    enum haul_status (*open)(struct container *container, uint64_t file_size,
                             struct haul_error *error);
    enum haul_status (*read)(struct container *container, const struct variable *variable,
                             const struct slab *slab, void *values, struct haul_error *error);
    /* Whether anything was ever written to a slab, which is one chunk. */
    bool (*holds)(struct container *container, const struct variable *variable,
                  const struct slab *slab);
    void (*close)(struct container *container);
};

extern const struct container_kind haul_classic_kind, haul_hdf5_kind;

/* A cache of chunks slows reads, unless they cut through chunks. Close it even if this fails. */
enum haul_status haul_container_open(struct container *container, const struct haul_reader *input,
                                     bool caches_chunks, struct haul_error *error);
/* Opens an output that is already an HDF5 file, to write more. Its variables have only names and
 * places. */
enum haul_status haul_container_reopen(struct container *container,
                                       const struct haul_output *output, struct haul_error *error);
void haul_container_close(struct container *container);

/* NULL if there is none. */
const struct variable *haul_container_lookup(const struct container *container, const char *name);

/* The same, but fails with a list of the variables that there are. */
enum haul_status haul_container_find(const struct container *container, const char *name,
                                     const struct variable **variable, struct haul_error *error);

/* Returns `status`, having put the file and the variable before the message. */
enum haul_status haul_container_blame(const struct container *container,
                                      const struct variable *variable, enum haul_status status,
                                      struct haul_error *error);

/* Moves on to the first slab, from this one, to which anything was ever written. Returns whether
 * there is one. The slabs of a partly written variable must be its chunks. */
bool haul_container_seek_written(struct container *container, const struct variable *variable,
                                 struct slab *slab);

typedef enum haul_status slab_visitor(void *context, const struct slab *slab, void *values,
                                      struct haul_error *error);

/* Reads a variable in slabs of `shape`, in C order, and lends each in a buffer that would hold a
 * whole one. With `skip_absent`, those never written are left out. */
enum haul_status haul_container_visit(struct container *container, const struct variable *variable,
                                      const uint64_t *shape, bool skip_absent, slab_visitor *visit,
                                      void *context, struct haul_error *error);

/* Gives the variable to haul_sample_take. */
enum haul_status haul_container_sample(struct container *container, const struct variable *variable,
                                       size_t limit, struct haul_sample *sample,
                                       struct haul_error *error);

static inline uint64_t variable_length(const struct variable *variable)
{
    return haul_slab_first(&variable->array, variable->array.shape).length;
}

/* For the kinds. Each appends a blank entry, or gives NULL if memory is short. */
struct variable *haul_container_add(struct container *container, const char *name);
struct attribute *haul_variable_add(struct variable *variable, const char *name);

const struct attribute *haul_variable_attribute(const struct variable *variable, const char *name);

static inline enum haul_status out_of_memory(struct haul_error *error)
{
    return haul_fail(error, HAUL_NO_MEMORY, "out of memory");
}

#endif
