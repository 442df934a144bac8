/* A report is one JSON object, so its two forms cannot disagree. A list of objects in it is
 * printed as a table, without the columns that hold only nulls. */
#ifndef HAUL_CLI_REPORT_H
#define HAUL_CLI_REPORT_H

#include <shorthaul/codec.h>

#include <jansson.h>

/* JSON has no NaN or infinity, so those become null. */
json_t *cli_report_real(double value);

json_t *cli_report_count(uint64_t count);

/* A name from a file. Control characters become ?, as do all beyond ASCII unless it is UTF-8. */
json_t *cli_report_name(const char *name);

json_t *cli_report_extents(const uint64_t *extents, unsigned count);

/* Adds the bound that a stream keeps: `absolute_bound`, or else `pointwise_bound`. */
void cli_report_bound(json_t *report, const struct haul_settings *settings, double absolute_bound);

/* Takes keys, which end with NULL, out of every row: a line has room for only some columns. */
void cli_report_narrow(json_t *rows, const char *const *keys);

/* Prints JSON, or a line for each key. */
void cli_report_print(json_t *report, bool as_json);

#endif
