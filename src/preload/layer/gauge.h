/* Measures the link between nodes. */
#ifndef HAUL_PRELOAD_GAUGE_H
#define HAUL_PRELOAD_GAUGE_H

/* Takes the first measurement. Collective on the channel. */
void gauge_open(void);

/* The time that one more byte takes, or 0 if the job has no link to measure. */
double gauge_nanoseconds_per_byte(void);

#endif
