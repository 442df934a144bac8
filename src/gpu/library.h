/* Opens a driver at run time, and fills a struct of pointers to its functions.
 *
 * A driver's calls are listed once, as CALL(field, symbol, result, parameters...), and its
 * constants as CONSTANT(name, value). */
#ifndef HAUL_GPU_LIBRARY_H
#define HAUL_GPU_LIBRARY_H

#include <shorthaul/base.h>

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `field` */
#define CALL_AS_FIELD(field, symbol, result, ...) result (*field)(__VA_ARGS__);
#define CALL_AS_NAME(field, symbol, ...) #symbol,
#define CONSTANT_AS_ENUMERATOR(name, value) name = (value),

/* `calls` has a field for each of `symbols`, which ends with NULL. The library stays loaded, since
 * drivers start threads that outlive their devices. */
enum haul_status haul_library_open(const char *file, const char *const symbols[], void *calls,
                                   struct haul_error *error);

#endif
