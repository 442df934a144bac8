/* The way from a command to the module for HDF5 and netCDF files. */
#ifndef HAUL_CLI_CONTAINERS_H
#define HAUL_CLI_CONTAINERS_H

#include "cli/job.h"

/* Whether an input is to be read as a container, and not as an array. */
bool cli_is_container(const struct cli_job *job, int input);

enum haul_status cli_load_containers(const struct haul_containers **module,
                                     struct haul_error *error);

struct haul_request cli_request(const struct cli_job *job);

/* Fails if the options name variables, which an array does not have. */
enum haul_status cli_expect_no_choices(const struct cli_job *job, struct haul_error *error);

/* Starts the job's report with an empty list of variables, which it returns. */
json_t *cli_report_variables(struct cli_job *job);

/* Adds the ratio and the two kinds of bound, or nulls, to a variable's row. */
void cli_report_storage(json_t *row, const struct haul_finding *finding);

#endif
