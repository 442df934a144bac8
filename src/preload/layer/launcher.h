/* The launcher's key-value store, through which ranks learn who runs the layer without sending
 * anything to a rank that does not. */
#ifndef HAUL_PRELOAD_LAUNCHER_H
#define HAUL_PRELOAD_LAUNCHER_H

#include <stdbool.h>

/* Holds the protocol's version. */
#define LAUNCHER_KEY "shorthaul.1"

struct launcher {
    /* Before MPI_Init, whose fence publishes the key. */
    void (*announce)(void);
    /* After it: whether this is the job's launcher, and took the key. */
    bool (*is_in_use)(void);
    /* Every rank gets the same answer. `rank` is in MPI_COMM_WORLD. */
    bool (*has_announced)(int rank);
};

extern const struct launcher hydra_launcher;
extern const struct launcher pmix_launcher;

#endif
