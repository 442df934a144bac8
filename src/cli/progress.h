/* A line of progress on standard error, if that is a terminal and the work is slow. */
#ifndef HAUL_CLI_PROGRESS_H
#define HAUL_CLI_PROGRESS_H

#include "archive/reader.h"

struct cli_progress {
    double next_time;
    bool shown;
};

struct haul_progress cli_progress_start(struct cli_progress *progress);

/* Erases the line. */
void cli_progress_stop(const struct cli_progress *progress);

#endif
