/* Tells the user when the program that `shorthaul run` started ends without having used MPI. */
#ifndef HAUL_PRELOAD_WITNESS_H
#define HAUL_PRELOAD_WITNESS_H

/* The process has called MPI. */
void witness_dismiss(void);

#endif
