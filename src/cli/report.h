/* A report is one JSON object, so its two forms cannot disagree. A list of objects in it is
 * printed as a table. */
#ifndef HAUL_CLI_REPORT_H
#define HAUL_CLI_REPORT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* JSON has no NaN or infinity, so those become null. */
json_t *cli_report_real(double value);

json_t *cli_report_count(uint64_t count);

/* A name from a file. Control characters become ?, as do all beyond ASCII unless it is UTF-8. */
json_t *cli_report_name(const char *name);

/* Prints JSON, or a line for each key. */
void cli_report_print(json_t *report, bool as_json);

#endif
