#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void haul_error_set(struct haul_error *error, enum haul_status status, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
}
