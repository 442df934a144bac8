/* Counts what crosses framed links, and prints the totals when the job ends. */
#ifndef HAUL_PRELOAD_SUMMARY_H
#define HAUL_PRELOAD_SUMMARY_H

#include <stdint.h>

void summary_start(void);

void summary_count_plain(uint64_t size);
void summary_count_frame(uint64_t size, uint64_t bytes_sent);
uint64_t summary_bytes_sent(void);

/* Collective on the channel. */
void summary_print(void);

#endif
