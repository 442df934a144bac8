/* An MPI program whose cases check what the standard promises. They pass with or without the layer,
 * and know nothing of it but which sizes are awkward. */
#ifndef HAUL_TESTS_MPI_HARNESS_H
#define HAUL_TESTS_MPI_HARNESS_H

#include <mpi.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* A group of cases ends with a null name. Each case runs once for every size in `sizes`. */
struct test_case {
    const char *name;
    void (*run)(int size);
};

extern const struct test_case send_cases[], completion_cases[], probe_cases[], datatype_cases[],
    collective_cases[], process_cases[], random_cases[], device_cases[], file_cases[];

enum {
    SMALL = 24,
    SMOOTH = 64 << 10, /* compresses well */
    LARGEST = 1 << 19,
    UNTOUCHED = 0xa5,
};

#define WORLD MPI_COMM_WORLD

extern int rank, ranks;
extern char *program;

_Noreturn void fail(const char *file, int line, const char *condition);
#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))

uint32_t next_random(uint64_t *state);

/* These buffers last until the case ends. A blank one is UNTOUCHED, for some bytes past `size`. */
void *blank(size_t size);
void *payload(int size, int seed);

/* Smooth doubles, or noise if both `size` and `seed` are odd. */
void fill(void *buffer, int size, int seed);
bool holds(const void *buffer, int size, int seed);

/* Whether a blank buffer has received exactly that payload, and `status` says so. */
bool received(const void *buffer, const MPI_Status *status, int size, int seed);

int count_of(const MPI_Status *status, MPI_Datatype type);
int class_of(int code);

/* From rank 0 to rank 1. The tag is the payload's seed. */
void send_payload(int size, int tag, MPI_Comm comm);
MPI_Request start_payload(int size, int tag, MPI_Comm comm);
void expect_payload(int size, int tag, int tag_pattern, MPI_Comm comm);

#endif
