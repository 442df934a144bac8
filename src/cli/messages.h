/* What every subcommand says, and the exit status that goes with it.
 *
 * Each call returns that status: `return cli_wrong_call("name the output with -o")`. */
#ifndef HAUL_CLI_MESSAGES_H
#define HAUL_CLI_MESSAGES_H

#include <shorthaul/base.h>

#include <stdlib.h>

/* Beside EXIT_SUCCESS (0) and EXIT_FAILURE (1). */
#define EXIT_WRONG_CALL 2

/* Prints the text of --help on standard output. */
int cli_help(const char *text);

/* Points to --help, after getopt_long has named the option that it could not accept. */
int cli_wrong_option(void);

/* Says what is wrong with the command line, and points to --help. */
__attribute__((format(printf, 1, 2))) int cli_wrong_call(const char *format, ...);

/* Says something worth knowing, while the work goes on. */
void cli_remark(const char *text);

/* Says why the work failed. */
__attribute__((format(printf, 1, 2))) int cli_failure(const char *format, ...);

/* Passes on the outcome of a library call. HAUL_BAD_ARGUMENT counts as a wrong call. */
int cli_outcome(enum haul_status status, const struct haul_error *error);

#endif
