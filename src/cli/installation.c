#include "cli/installation.h"

#include "io/descriptor.h"

#include <stdio.h>
#include <stdlib.h>

enum haul_status cli_find_part(const char *name, char path[PATH_MAX], struct haul_error *error)
{
    char own[PATH_MAX], relative[2 * PATH_MAX];
    if (!realpath("/proc/self/exe", own))
        return haul_fail_errno(error, "/proc/self/exe");
    snprintf(relative, sizeof relative, "%.*s" PARTS_FOLDER "/%s", (int)(basename(own) - own), own,
             name);
    return realpath(relative, path) ? HAUL_OK : haul_fail_errno(error, relative);
}
