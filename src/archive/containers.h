/* Work on containers: HDF5 and netCDF files, which hold many variables.
 *
 * Their libraries take longer to load than a small array takes to compress, and may be absent. So
 * this is a module, opened on demand, whose one symbol is a table of these functions. */
#ifndef HAUL_ARCHIVE_CONTAINERS_H
#define HAUL_ARCHIVE_CONTAINERS_H

#include "archive/sample.h"
#include "archive/snapshot.h"
#include "io/output.h"

#define HAUL_CONTAINERS_MODULE "archive.so"

/* A variable that the user has named, with or without a bound of its own. */
struct haul_choice {
    const char *name;
    bool has_bound;
    enum haul_mode mode;
    double bound;
};

struct haul_request {
    bool has_bound; /* in `settings`, for variables without their own */
    struct haul_settings settings;
    const struct haul_choice *choices;
    size_t choice_count;
    void (*remark)(const char *text); /* for what is worth knowing, but no failure */
};

/* What is known of one numeric variable. It lasts for one call of a listener. */
struct haul_finding {
    const char *name;
    const struct haul_array *array; /* as it is read: other numbers are widened to f64 */
    bool is_typed;                  /* the codec has its type */
    uint64_t size, stored_size;
    const struct haul_settings *settings;     /* NULL unless it has our filter */
    const struct haul_difference *difference; /* in a comparison */
};

struct haul_listener {
    void (*hear)(void *context, const struct haul_finding *finding);
    void *context;
};

/* Each input is an open reader of HAUL_FORMAT_HDF5 or HAUL_FORMAT_CLASSIC, and is told the
 * progress. */
struct haul_containers {
    /* Writes a netCDF-4 or HDF5 file with everything that the input has. */
    enum haul_status (*compress)(struct haul_codec *codec, const struct haul_reader *input,
                                 const struct haul_request *request, struct haul_output *output,
                                 struct haul_error *error);
    /* Writes the one chosen variable as a stream. */
    enum haul_status (*extract)(struct haul_codec *codec, const struct haul_reader *input,
                                const struct haul_request *request, struct haul_output *output,
                                struct haul_error *error);
    enum haul_status (*decompress)(const struct haul_reader *input,
                                   void (*remark)(const char *text), struct haul_output *output,
                                   struct haul_error *error);
    /* With `verify`, it also decodes every chunk that has our filter. */
    enum haul_status (*describe)(const struct haul_reader *input, bool verify,
                                 struct haul_listener listener, struct haul_error *error);
    /* Takes the one chosen variable, or else the largest that would be compressed. */
    enum haul_status (*sample)(const struct haul_reader *input, const struct haul_request *request,
                               struct haul_sample *sample, struct haul_error *error);
    /* Findings describe the second input. `snapshot`, unless NULL, gets the largest variable. */
    enum haul_status (*compare)(const struct haul_reader inputs[2],
                                const struct haul_request *request, struct haul_snapshot *snapshot,
                                struct haul_listener listener, struct haul_error *error);
};

HAUL_API extern const struct haul_containers haul_containers;

#endif
