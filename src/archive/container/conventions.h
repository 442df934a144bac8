/* What the CF, netCDF and NeXus conventions, and common habit, say about a variable. */
#ifndef HAUL_ARCHIVE_CONVENTIONS_H
#define HAUL_ARCHIVE_CONVENTIONS_H

#include "archive/container/container.h"

/* Sets, for each variable, whether it locates or classifies data rather than being data: a
 * coordinate, its bounds, a time or a flag. */
void haul_conventions_find_exact(const struct container *container, bool *exact);

/* Adds the variable's fills and valid range to `settings`. False if there are too many fills. */
bool haul_conventions_declare(const struct variable *variable, struct haul_settings *settings);

/* Adds one fill, unless it is there or cannot occur. False if there is no room. */
bool haul_conventions_add_fill(struct haul_settings *settings, enum haul_type type, double fill);

/* What readers multiply the stored values by. */
double haul_conventions_scale(const struct variable *variable);

/* Whether readers take its signed integers for unsigned ones, or the reverse. */
bool haul_conventions_flip_sign(const struct variable *variable);

#endif
