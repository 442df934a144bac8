/* Probes: true sizes, order, and the sender's view. */
#include "harness.h"

/* Probing for the last message must not let it overtake the others. */
static void probe(int size)
{
    int lengths[] = {SMALL, size, size + 8, size};
    MPI_Request requests[4];
    MPI_Status status;
    for (int tag = 0; tag < 4 && rank == 0; tag++)
        requests[tag] = start_payload(lengths[tag], tag, WORLD);
    if (rank == 0)
        MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
    if (rank != 1)
        return;
    MPI_Probe(MPI_ANY_SOURCE, 3, WORLD, &status);
    CHECK(status.MPI_SOURCE == 0 && count_of(&status, MPI_BYTE) == size);
    for (int tag = 0; tag < 4; tag++) {
        int found;
        MPI_Iprobe(0, MPI_ANY_TAG, WORLD, &found, &status);
        CHECK(found && status.MPI_TAG == tag && count_of(&status, MPI_BYTE) == lengths[tag]);
        expect_payload(lengths[tag], tag, MPI_ANY_TAG, WORLD);
    }
}

static void matching_probe(int size)
{
    MPI_Request requests[3];
    for (int tag = 0; tag < 3 && rank == 0; tag++)
        requests[tag] = start_payload(size, tag, WORLD);
    if (rank == 0)
        MPI_Waitall(3, requests, MPI_STATUSES_IGNORE);
    if (rank != 1)
        return;
    MPI_Message messages[2];
    MPI_Status status;
    MPI_Mprobe(0, MPI_ANY_TAG, WORLD, &messages[0], &status);
    CHECK(status.MPI_TAG == 0 && count_of(&status, MPI_BYTE) == size);
    MPI_Probe(0, 2, WORLD, &status);
    for (int found = false; !found;)
        MPI_Improbe(MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &found, &messages[1], &status);
    CHECK(status.MPI_TAG == 1 && count_of(&status, MPI_BYTE) == size);
    expect_payload(size, 2, MPI_ANY_TAG, WORLD);

    void *buffer = blank((size_t)size);
    MPI_Imrecv(buffer, size, MPI_BYTE, &messages[1], requests);
    MPI_Wait(requests, &status);
    CHECK(messages[1] == MPI_MESSAGE_NULL && received(buffer, &status, size, 1));
    MPI_Mrecv(buffer, size, MPI_BYTE, &messages[0], &status);
    CHECK(status.MPI_SOURCE == 0 && status.MPI_TAG == 0 && received(buffer, &status, size, 0));
}

static bool stays_incomplete(MPI_Request *request)
{
    int done = false;
    for (int i = 0; i < 200 && !done; i++)
        MPI_Test(request, &done, MPI_STATUS_IGNORE);
    return !done;
}

/* Of three synchronous sends, the last two are probed, and only the last is received at first. */
static void probed_synchronous_send(int size)
{
    int lengths[] = {size + 8, size, size};
    MPI_Request requests[3];
    MPI_Status status;
    for (int tag = 0; tag < 3 && rank == 0; tag++)
        MPI_Issend(payload(lengths[tag], tag), lengths[tag], MPI_BYTE, 1, tag, WORLD,
                   &requests[tag]);
    for (int tag = 1; tag < 3 && rank == 1; tag++) {
        MPI_Probe(0, tag, WORLD, &status);
        CHECK(count_of(&status, MPI_BYTE) == size);
    }
    MPI_Barrier(WORLD);
    for (int tag = 0; tag < 3 && rank == 0; tag++)
        CHECK(stays_incomplete(&requests[tag]));
    MPI_Barrier(WORLD);

    void *buffer = blank((size_t)size);
    if (rank == 0) {
        MPI_Wait(&requests[2], MPI_STATUS_IGNORE);
        CHECK(stays_incomplete(&requests[0]) && stays_incomplete(&requests[1]));
    } else if (rank == 1) {
        MPI_Irecv(buffer, size, MPI_BYTE, 0, 2, WORLD, requests);
    }
    MPI_Barrier(WORLD);
    if (rank == 0) {
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    } else if (rank == 1) {
        MPI_Wait(requests, &status);
        CHECK(received(buffer, &status, size, 2));
        expect_payload(lengths[0], 0, MPI_ANY_TAG, WORLD);
        expect_payload(lengths[1], 1, MPI_ANY_TAG, WORLD);
    }
}

const struct test_case probe_cases[] = {
    {"probe", probe},
    {"matching_probe", matching_probe},
    {"probed_synchronous_send", probed_synchronous_send},
    {NULL, NULL},
};
