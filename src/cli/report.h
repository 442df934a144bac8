/* A report is one flat JSON object, so its two forms cannot disagree. */
#ifndef HAUL_CLI_REPORT_H
#define HAUL_CLI_REPORT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* JSON has no NaN or infinity, so those become null. */
json_t *cli_report_real(double value);

json_t *cli_report_count(uint64_t count);

/* Prints JSON, or a line for each key. */
void cli_report_print(json_t *report, bool as_json);

#endif
