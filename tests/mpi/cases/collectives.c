/* MPI_Alltoall and MPI_Alltoallv. */
#include "harness.h"

/* Enough to pass the first vote. */
enum {
    CALLS = 20
};

static int seed_of(int call, int from, int to)
{
    return call + 7 * from + 100 * to;
}

static void alltoall(int size)
{
    char *out = blank((size_t)size * (size_t)ranks), *in = blank((size_t)size * (size_t)ranks);
    /* A wildcard receive must not catch any part of a collective. */
    MPI_Request bystander;
    MPI_Irecv(blank(LARGEST), LARGEST, MPI_BYTE, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &bystander);
    for (int call = 0; call < CALLS; call++) {
        bool in_place = call % 3 == 0;
        for (int peer = 0; peer < ranks; peer++)
            fill((in_place ? in : out) + peer * size, size, seed_of(call, rank, peer));
        if (in_place)
            MPI_Alltoall(MPI_IN_PLACE, -1, MPI_DATATYPE_NULL, in, size, MPI_BYTE, WORLD);
        else
            MPI_Alltoall(out, size, MPI_BYTE, in, size, MPI_BYTE, WORLD);
        for (int peer = 0; peer < ranks; peer++)
            CHECK(holds(in + peer * size, size, seed_of(call, peer, rank)));
    }
    MPI_Cancel(&bystander);
    MPI_Wait(&bystander, MPI_STATUS_IGNORE);
}

/* In some calls a rank has only small or empty blocks, while another has large ones. */
static int length_of(int call, int from, int to, int size)
{
    int lengths[] = {size, 0, SMALL, 0, size + 9};
    return lengths[(call + from + 2 * to) % 5];
}

static void alltoallv(int size)
{
    MPI_Comm comm;
    MPI_Comm_split(WORLD, 0, -rank, &comm);
    int own = ranks - 1 - rank, stride = size + 16;
    size_t room = (size_t)ranks * sizeof(int);
    int *out_counts = blank(room), *in_counts = blank(room), *offsets = blank(room);
    char *out = blank((size_t)stride * (size_t)ranks), *in = blank((size_t)stride * (size_t)ranks);
    for (int call = 0; call < CALLS; call++) {
        for (int peer = 0; peer < ranks; peer++) {
            offsets[peer] = (ranks - 1 - peer) * stride;
            out_counts[peer] = length_of(call, own, peer, size);
            in_counts[peer] = length_of(call, peer, own, size);
            fill(out + offsets[peer], out_counts[peer], seed_of(call, own, peer));
        }
        MPI_Alltoallv(out, out_counts, offsets, MPI_BYTE, in, in_counts, offsets, MPI_BYTE, comm);
        for (int peer = 0; peer < ranks; peer++)
            CHECK(holds(in + offsets[peer], in_counts[peer], seed_of(call, peer, own)));
    }
    MPI_Comm_free(&comm);
}

/* Columns go out, and arrive as rows. */
static void once_transpose(int size)
{
    int count = size / 8;
    double *out = blank((size_t)size * (size_t)ranks), *in = blank((size_t)size * (size_t)ranks);
    for (int i = 0; i < count * ranks; i++)
        out[i] = 1e6 * rank + i;
    MPI_Datatype strided, column;
    MPI_Type_vector(count, 1, ranks, MPI_DOUBLE, &strided);
    MPI_Type_create_resized(strided, 0, sizeof(double), &column);
    MPI_Type_commit(&column);
    MPI_Alltoall(out, 1, column, in, count, MPI_DOUBLE, WORLD);
    for (int peer = 0; peer < ranks; peer++)
        for (int i = 0; i < count; i++)
            CHECK(in[peer * count + i] == 1e6 * peer + i * ranks + rank);
    MPI_Type_free(&column);
    MPI_Type_free(&strided);
}

/* More than half of the communicators that MPICH allows. */
static void once_many_communicators(int size)
{
    enum {
        COUNT = 1100
    };
    char *out = payload(size * ranks, 2), *in = blank((size_t)size * (size_t)ranks);
    MPI_Comm comms[COUNT];
    for (int i = 0; i < COUNT; i++) {
        MPI_Comm_dup(WORLD, &comms[i]);
        MPI_Alltoall(out, size, MPI_BYTE, in, size, MPI_BYTE, comms[i]);
        CHECK(memcmp(in, out + rank * size, (size_t)size) == 0);
    }
    for (int i = 0; i < COUNT; i++)
        MPI_Comm_free(&comms[i]);
}

const struct test_case collective_cases[] = {
    {"alltoall", alltoall},
    {"alltoallv", alltoallv},
    {"once_transpose", once_transpose},
    {"once_many_communicators", once_many_communicators},
    {NULL, NULL},
};
