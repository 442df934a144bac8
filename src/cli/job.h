/* Opens and closes what a command on arrays works with, however the command ends. */
#ifndef HAUL_CLI_JOB_H
#define HAUL_CLI_JOB_H

#include "cli/options.h"
#include "io/output.h"

#include <jansson.h>

struct cli_job {
    const struct cli_options *options;
    struct haul_device *device; /* NULL on the CPU */
    /* One of each for every input. The readers are open, but not started. */
    struct haul_codec *codecs[2];
    struct haul_reader readers[2];
    struct haul_output *output; /* if the options name one; committed on success */
    json_t *report;             /* printed on success, if the work sets it */
};

typedef enum haul_status cli_work(struct cli_job *job, struct haul_error *error);

/* Returns the exit status. */
int cli_job_run(const struct cli_options *options, cli_work *work);

#endif
