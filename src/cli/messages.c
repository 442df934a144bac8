#include "cli/messages.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 1, 0))) static void complain(const char *format, va_list arguments)
{
    fprintf(stderr, "%s: ", program_invocation_name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

int cli_help(const char *text)
{
    fputs(text, stdout);
    return EXIT_SUCCESS;
}

int cli_wrong_option(void)
{
    fprintf(stderr, "Try '%s --help'.\n", program_invocation_name);
    return EXIT_WRONG_CALL;
}

int cli_wrong_call(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    return cli_wrong_option();
}

void cli_remark(const char *text)
{
    cli_failure("%s", text);
}

int cli_failure(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    return EXIT_FAILURE;
}

int cli_outcome(enum haul_status status, const struct haul_error *error)
{
    if (status == HAUL_OK)
        return EXIT_SUCCESS;
    if (status == HAUL_BAD_ARGUMENT)
        return cli_wrong_call("%s", error->message);
    return cli_failure("%s", error->message);
}
