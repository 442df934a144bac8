/* Communicators: their lifetimes, and those that reach other jobs. */
#include "harness.h"

static void swap_with(int peer, int size, MPI_Comm comm)
{
    for (int seed = 0; seed < 2; seed++) {
        void *buffer = blank((size_t)size);
        MPI_Status status;
        MPI_Sendrecv(payload(size, seed), size, MPI_BYTE, peer, 0, buffer, size, MPI_BYTE, peer, 0,
                     comm, &status);
        CHECK(received(buffer, &status, size, seed));
    }
}

/* With a size that compresses, and one that looks like a frame. */
static void swap_with_all(MPI_Comm comm)
{
    int is_inter, peers;
    MPI_Comm_test_inter(comm, &is_inter);
    (is_inter ? MPI_Comm_remote_size : MPI_Comm_size)(comm, &peers);
    for (int peer = 0; peer < peers; peer++) {
        swap_with(peer, SMOOTH, comm);
        swap_with(peer, 1021, comm);
    }
}

static void once_all_pairs(int size)
{
    (void)size;
    swap_with_all(WORLD);
}

static void freed_communicator(int size)
{
    for (int order = -1; order <= 1; order += 2) {
        MPI_Comm comm;
        MPI_Comm_split(WORLD, 0, order * rank, &comm);
        int own;
        MPI_Comm_rank(comm, &own);
        void *buffer = blank((size_t)size);
        MPI_Request request = MPI_REQUEST_NULL;
        MPI_Status status;
        if (own == 0)
            request = start_payload(size, 1, comm);
        else if (own == 1)
            MPI_Irecv(buffer, size, MPI_BYTE, 0, 1, comm, &request);
        MPI_Comm_free(&comm);
        MPI_Wait(&request, &status);
        CHECK(comm == MPI_COMM_NULL && (own != 1 || received(buffer, &status, size, 1)));
    }
}

static void use_and_merge(MPI_Comm inter, bool high)
{
    MPI_Comm merged;
    swap_with_all(inter);
    MPI_Intercomm_merge(inter, high, &merged);
    swap_with_all(merged);
    int peers;
    MPI_Comm_size(merged, &peers);
    char *blocks = blank((size_t)peers * SMOOTH);
    for (int peer = 0; peer < peers; peer++)
        fill(blocks + peer * SMOOTH, SMOOTH, 5);
    MPI_Alltoall(MPI_IN_PLACE, 0, MPI_BYTE, blocks, SMOOTH, MPI_BYTE, merged);
    CHECK(holds(blocks, SMOOTH, 5));
    MPI_Comm_free(&merged);
    MPI_Comm_disconnect(&inter);
}

static void once_intercommunicator(int size)
{
    (void)size;
    MPI_Comm half, inter;
    MPI_Comm_split(WORLD, rank % 2, 0, &half);
    MPI_Intercomm_create(half, 0, WORLD, 1 - rank % 2, 0, &inter);
    use_and_merge(inter, rank % 2);
    MPI_Comm_free(&half);
}

static void once_connect(int size)
{
    (void)size;
    char port[MPI_MAX_PORT_NAME] = "";
    MPI_Comm half, inter;
    MPI_Comm_split(WORLD, rank % 2, 0, &half);
    if (rank == 0)
        MPI_Open_port(MPI_INFO_NULL, port);
    MPI_Bcast(port, sizeof port, MPI_CHAR, 0, WORLD);
    (rank % 2 ? MPI_Comm_connect : MPI_Comm_accept)(port, MPI_INFO_NULL, 0, half, &inter);
    use_and_merge(inter, rank % 2);
    if (rank == 0)
        MPI_Close_port(port);
    MPI_Comm_free(&half);
}

/* The children run under CHILD_LAUNCHER, a script that may or may not preload the layer. */
static void once_spawn(int size)
{
    (void)size;
    MPI_Comm inter;
    MPI_Comm_get_parent(&inter);
    bool is_child = inter != MPI_COMM_NULL;
    if (!is_child)
        MPI_Comm_spawn(getenv("CHILD_LAUNCHER"), (char *[]){program, "once_spawn", NULL}, 2,
                       MPI_INFO_NULL, 0, WORLD, &inter, MPI_ERRCODES_IGNORE);
    use_and_merge(inter, is_child);
}

static int swap_at_finalize(MPI_Comm comm, int key, void *request, void *state)
{
    (void)comm, (void)key, (void)state;
    static double values[SMOOTH / 8];
    if (rank == 0) {
        fill(values, SMOOTH, 2);
        MPI_Send(values, SMOOTH, MPI_BYTE, 1, 9, WORLD);
    }
    return MPI_Wait(request, MPI_STATUS_IGNORE);
}

static double last_values[SMOOTH / 8];

static void check_last_values(void)
{
    if (!holds(last_values, SMOOTH, 2))
        abort();
}

/* Libraries clean up in an attribute's destructor, which MPI_Finalize runs. */
static void once_in_finalize(int size)
{
    static MPI_Request request = MPI_REQUEST_NULL;
    if (rank == 1) {
        MPI_Irecv(last_values, size, MPI_BYTE, 0, 9, WORLD, &request);
        atexit(check_last_values);
    }
    int key;
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, swap_at_finalize, &key, NULL);
    MPI_Comm_set_attr(MPI_COMM_SELF, key, &request);
}

const struct test_case process_cases[] = {
    {"once_all_pairs", once_all_pairs},
    {"freed_communicator", freed_communicator},
    {"once_intercommunicator", once_intercommunicator},
    {"once_connect", once_connect},
    {"once_spawn", once_spawn},
    {"once_in_finalize", once_in_finalize},
    {NULL, NULL},
};
