/* Tells GPU memory from the host's. */
#ifndef HAUL_PRELOAD_DEVICE_H
#define HAUL_PRELOAD_DEVICE_H

#include <stdbool.h>
#include <stdint.h>

/* False only if the layer is sure that it may read and write there. */
bool device_may_own(uintptr_t address);

#endif
