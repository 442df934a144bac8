/* The command's parts lie at a fixed place from it, wherever the tree has been moved. */
#ifndef HAUL_CLI_INSTALLATION_H
#define HAUL_CLI_INSTALLATION_H

#include <shorthaul/base.h>

#include <limits.h>

/* Gives the path of `name` in lib/shorthaul, which must exist. */
enum haul_status cli_find_part(const char *name, char path[PATH_MAX], struct haul_error *error);

#endif
