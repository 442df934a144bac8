/* Decides, for each message, whether compressing it pays. The choice is the sender's alone, and
 * never changes what is received. */
#ifndef HAUL_PRELOAD_POLICY_H
#define HAUL_PRELOAD_POLICY_H

#include "preload/layer/frame.h"

/* Below this, the time of a message hardly depends on its size. */
enum {
    SMALLEST_COMPRESSED = 4096
};

static inline bool policy_considers(uint64_t size)
{
    return size >= SMALLEST_COMPRESSED && size <= FRAME_LONGEST;
}

bool policy_wants(int member, uint64_t size, enum haul_type element);

/* Reports an attempt, which took `nanoseconds` to turn `size` bytes into `length`. */
void policy_learn(uint64_t size, enum haul_type element, uint64_t length, uint64_t nanoseconds);

/* The number of attempts so far that were worth making. */
uint64_t policy_gains(void);

#endif
