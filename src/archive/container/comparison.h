#ifndef HAUL_ARCHIVE_COMPARISON_H
#define HAUL_ARCHIVE_COMPARISON_H

#include "archive/container/container.h"
#include "archive/containers.h"

struct haul_finding haul_finding_of(const struct variable *variable);

/* Compares the variables that the request names, or else every numeric one of the first file. */
enum haul_status haul_containers_compare(struct container pair[2],
                                         const struct haul_request *request,
                                         struct haul_snapshot *snapshot,
                                         struct haul_listener listener, struct haul_error *error);

#endif
