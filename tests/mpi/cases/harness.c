/* Usage: cases NAME... */
#include "harness.h"

#include <stdio.h>

enum {
    GUARD = 64
};

/* Beside one that compresses, each has the length of a frame, and must be escaped. */
static const int sizes[] = {SMOOTH, 1019, 1021, 20 * 256 + 251, 600 * 256 + 253};

int rank, ranks;
char *program;

static const char *current_name = "";
static int current_size;

struct allocation {
    struct allocation *next;
    double bytes[];
};
static struct allocation *allocations;

void fail(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: rank %d, case %s, size %d: not so: %s\n", file, line, rank,
            current_name, current_size, condition);
    MPI_Abort(WORLD, EXIT_FAILURE);
    abort();
}

uint32_t next_random(uint64_t *state)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(*state >> 32);
}

void *blank(size_t size)
{
    struct allocation *allocation = malloc(sizeof *allocation + size + GUARD);
    CHECK(allocation);
    allocation->next = allocations;
    allocations = allocation;
    return memset(allocation->bytes, UNTOUCHED, size + GUARD);
}

static void free_allocations(void)
{
    while (allocations) {
        struct allocation *next = allocations->next;
        free(allocations);
        allocations = next;
    }
}

void fill(void *buffer, int size, int seed)
{
    uint8_t *bytes = buffer;
    uint64_t state = (uint64_t)seed;
    for (int at = 0; at < size; at += 8) {
        double value = 1e6 + 1000.0 * seed + at;
        uint32_t noise[] = {next_random(&state), next_random(&state)};
        memcpy(bytes + at, size & seed & 1 ? (void *)noise : (void *)&value,
               size - at < 8 ? (size_t)(size - at) : 8);
    }
}

void *payload(int size, int seed)
{
    void *buffer = blank((size_t)size);
    fill(buffer, size, seed);
    return buffer;
}

bool holds(const void *buffer, int size, int seed)
{
    void *expected = malloc((size_t)size + 1);
    CHECK(expected);
    fill(expected, size, seed);
    bool same = memcmp(buffer, expected, (size_t)size) == 0;
    free(expected);
    return same;
}

int count_of(const MPI_Status *status, MPI_Datatype type)
{
    int count;
    MPI_Get_count(status, type, &count);
    return count;
}

int class_of(int code)
{
    int class;
    MPI_Error_class(code, &class);
    return class;
}

bool received(const void *buffer, const MPI_Status *status, int size, int seed)
{
    const uint8_t *guard = (const uint8_t *)buffer + size;
    for (int i = 0; i < GUARD; i++)
        if (guard[i] != UNTOUCHED)
            return false;
    return count_of(status, MPI_BYTE) == size && holds(buffer, size, seed);
}

void send_payload(int size, int tag, MPI_Comm comm)
{
    MPI_Send(payload(size, tag), size, MPI_BYTE, 1, tag, comm);
}

MPI_Request start_payload(int size, int tag, MPI_Comm comm)
{
    MPI_Request request;
    MPI_Isend(payload(size, tag), size, MPI_BYTE, 1, tag, comm, &request);
    return request;
}

void expect_payload(int size, int tag, int tag_pattern, MPI_Comm comm)
{
    void *buffer = blank((size_t)size);
    MPI_Status status;
    MPI_Recv(buffer, size, MPI_BYTE, 0, tag_pattern, comm, &status);
    CHECK(status.MPI_TAG == tag && received(buffer, &status, size, tag));
}

static const struct test_case *find_case(const char *name)
{
    const struct test_case *groups[] = {
        send_cases,    completion_cases, probe_cases,  datatype_cases, collective_cases,
        process_cases, random_cases,     device_cases, file_cases,     NULL};
    for (const struct test_case **group = groups; *group; group++)
        for (const struct test_case *each = *group; each->name; each++)
            if (strcmp(each->name, name) == 0)
                return each;
    fail(__FILE__, __LINE__, "the case exists");
}

/* A case whose name begins with "once" takes no size, and one with "threads" needs them. */
static void run_case(const char *name)
{
    current_name = name;
    const struct test_case *found = find_case(name);
    size_t size_count = strncmp(name, "once", 4) == 0 ? 1 : sizeof sizes / sizeof *sizes;
    for (size_t i = 0; i < size_count; i++) {
        current_size = sizes[i];
        found->run(current_size);
        MPI_Barrier(WORLD);
        free_allocations();
    }
}

int main(int argc, char **argv)
{
    int required = MPI_THREAD_SINGLE, provided;
    for (int i = 1; i < argc; i++)
        if (strstr(argv[i], "threads"))
            required = MPI_THREAD_MULTIPLE;
    program = argv[0];
    MPI_Init_thread(&argc, &argv, required, &provided);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &ranks);
    CHECK(provided >= required);
    for (int i = 1; i < argc; i++)
        run_case(argv[i]);
    MPI_Finalize();
    return EXIT_SUCCESS;
}
