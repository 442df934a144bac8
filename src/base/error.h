#ifndef HAUL_BASE_ERROR_H
#define HAUL_BASE_ERROR_H

#include <shorthaul/base.h>

/* Records `status` and a printf-style message in `error`, which may be NULL. */
__attribute__((cold, format(printf, 3, 4))) void
haul_error_set(struct haul_error *error, enum haul_status status, const char *format, ...);

/* Records a failure and evaluates to its status: `return haul_fail(error, HAUL_DAMAGED, ...)`.
 * It is a macro so that compilers and analysers see that the result is not HAUL_OK. */
#define haul_fail(error, status, ...) (haul_error_set(error, status, __VA_ARGS__), (status))

/* Returns from the enclosing function if `call` fails. */
#define HAUL_TRY(call)                                                                             \
    do {                                                                                           \
        enum haul_status tried = (call);                                                           \
        if (tried != HAUL_OK)                                                                      \
            return tried;                                                                          \
    } while (0)

#endif
