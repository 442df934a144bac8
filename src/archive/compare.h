/* Comparison of two files, in bounded memory. */
#ifndef HAUL_ARCHIVE_COMPARE_H
#define HAUL_ARCHIVE_COMPARE_H

#include "archive/reader.h"
#include "archive/snapshot.h"

/* The readers are open but not started, and each has its own codec. Without `stated`, a raw file
 * is taken to be laid out like the other file. The fills of a stream count beside those in
 * `declared`. `snapshot` may be NULL. */
enum haul_status haul_file_compare(struct haul_codec *const codecs[2],
                                   struct haul_reader readers[2], const struct haul_array *stated,
                                   const struct haul_settings *declared,
                                   struct haul_difference *difference,
                                   struct haul_snapshot *snapshot, struct haul_error *error);

#endif
