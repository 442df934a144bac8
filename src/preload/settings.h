/* How `shorthaul run` passes its options to the interposer: in the environment, which survives
 * any wrapper between the two. */
#ifndef HAUL_PRELOAD_SETTINGS_H
#define HAUL_PRELOAD_SETTINGS_H

#include <stdbool.h>
#include <string.h>

#define COMPRESS_VARIABLE "SHORTHAUL_COMPRESS"
#define EVERY_RANK_VARIABLE "SHORTHAUL_EVERY_RANK"
/* The id of the process that `shorthaul run` became. */
#define PROCESS_VARIABLE "SHORTHAUL_PROCESS"

enum compress_mode {
    COMPRESS_AUTO,
    COMPRESS_ALWAYS,
    COMPRESS_NEVER,
};

static inline bool compress_mode_parse(const char *text, enum compress_mode *mode)
{
    static const char *const names[] = {"auto", "always", "never"};
    for (*mode = COMPRESS_AUTO; *mode <= COMPRESS_NEVER; ++*mode)
        if (strcmp(text, names[*mode]) == 0)
            return true;
    return false;
}

#endif
