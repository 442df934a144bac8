/* Derived datatypes, and datatypes that differ between the two ends. */
#include "harness.h"

#include <limits.h>
#include <sys/mman.h>

static MPI_Datatype committed(MPI_Datatype type)
{
    MPI_Type_commit(&type);
    return type;
}

static double *ramp(int count)
{
    double *values = blank((size_t)count * sizeof *values);
    for (int i = 0; i < count; i++)
        values[i] = i;
    return values;
}

/* A strided send arrives in triples with gaps, the last of them partly filled. */
static void once_strided(int size)
{
    int count = size / 8, elements;
    MPI_Datatype type, triple;
    MPI_Request request;
    MPI_Status status;
    if (rank == 0) {
        MPI_Type_vector(count, 1, 2, MPI_DOUBLE, &type);
        type = committed(type);
        MPI_Isend(ramp(2 * count), 1, type, 1, 0, WORLD, &request);
        MPI_Type_free(&type);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    } else if (rank == 1) {
        double *values = ramp(4 * count);
        MPI_Type_contiguous(3, MPI_DOUBLE, &triple);
        MPI_Type_create_resized(triple, 0, 4 * sizeof(double), &type);
        MPI_Datatype brief = committed(type);
        MPI_Type_dup(brief, &type);
        MPI_Irecv(values, count, brief, 0, 0, WORLD, &request);
        MPI_Type_free(&brief);
        MPI_Wait(&request, &status);
        MPI_Get_elements(&status, type, &elements);
        CHECK(count % 3 != 0 && count_of(&status, type) == MPI_UNDEFINED && elements == count);
        for (int i = 0; i < 4 * count; i++) {
            int source = i / 4 * 3 + i % 4;
            CHECK(values[i] == (i % 4 < 3 && source < count ? 2 * source : i));
        }
        MPI_Type_free(&type);
        MPI_Type_free(&triple);
    }
}

/* A type without gaps that lists its halves in reverse, at absolute addresses. */
static MPI_Datatype swapped_halves(void *buffer, int size)
{
    MPI_Aint address;
    MPI_Datatype type;
    MPI_Get_address(buffer, &address);
    MPI_Type_create_hindexed(2, (int[]){size / 2, size - size / 2},
                             (MPI_Aint[]){address + size - size / 2, address}, MPI_BYTE, &type);
    return committed(type);
}

/* The datatype is freed while its persistent request lives. */
static void bottom(int size)
{
    if (rank > 1)
        return;
    uint8_t *buffer = blank((size_t)size), *straight = payload(size, 1);
    MPI_Datatype type = swapped_halves(buffer, size);
    MPI_Request request;
    MPI_Status status;
    if (rank == 0) {
        send_payload(size, 1, WORLD);
        MPI_Recv(buffer, size, MPI_BYTE, 1, 0, WORLD, &status);
        CHECK(received(buffer, &status, size, 1));
        MPI_Type_free(&type);
        return;
    }
    MPI_Recv(MPI_BOTTOM, 1, type, 0, 1, WORLD, &status);
    CHECK(count_of(&status, type) == 1);
    CHECK(memcmp(buffer + size - size / 2, straight, (size_t)size / 2) == 0);
    MPI_Send_init(MPI_BOTTOM, 1, type, 0, 0, WORLD, &request);
    MPI_Type_free(&type);
    MPI_Start(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Request_free(&request);
}

/* A predefined type with padding, received packed; and doubles, received in fours. */
static void once_mismatched(int size)
{
    int count = size / 8, position = 0;
    struct {
        double value;
        int index;
    } *pairs = blank((size_t)count * sizeof *pairs);
    MPI_Status status;
    if (rank == 0) {
        for (int i = 0; i < count; i++) {
            pairs[i].index = i / 64;
            pairs[i].value = pairs[i].index;
        }
        MPI_Send(pairs, count, MPI_DOUBLE_INT, 1, 0, WORLD);
        MPI_Send(ramp(count), count, MPI_DOUBLE, 1, 0, WORLD);
    } else if (rank == 1) {
        double *buffer = blank(LARGEST);
        MPI_Recv(buffer, LARGEST, MPI_PACKED, 0, 0, WORLD, &status);
        MPI_Unpack(buffer, count_of(&status, MPI_PACKED), &position, pairs, count, MPI_DOUBLE_INT,
                   WORLD);
        for (int i = 0; i < count; i++)
            CHECK(pairs[i].index == i / 64 && pairs[i].value == pairs[i].index);

        MPI_Datatype four;
        MPI_Type_contiguous(4, MPI_DOUBLE, &four);
        four = committed(four);
        MPI_Recv(buffer, count, four, 0, 0, WORLD, &status);
        CHECK(count_of(&status, four) == count / 4 && count_of(&status, MPI_DOUBLE) == count);
        CHECK(memcmp(buffer, ramp(count), (size_t)size) == 0);
        MPI_Type_free(&four);
    }
}

/* Only the pages that the message touches are ever real. */
static void once_huge_buffer(int size)
{
    size_t capacity = (size_t)INT_MAX * 2;
    if (rank == 0)
        MPI_Send(ramp(size / 8), size / 8, MPI_DOUBLE, 1, 0, WORLD);
    if (rank != 1)
        return;
    void *buffer = mmap(NULL, capacity, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    CHECK(buffer != MAP_FAILED);
    MPI_Status status;
    MPI_Recv(buffer, (int)(capacity / 8), MPI_DOUBLE, 0, 0, WORLD, &status);
    CHECK(count_of(&status, MPI_DOUBLE) == size / 8);
    CHECK(memcmp(buffer, ramp(size / 8), (size_t)size) == 0);
    munmap(buffer, capacity);
}

const struct test_case datatype_cases[] = {
    {"once_strided", once_strided},
    {"bottom", bottom},
    {"once_mismatched", once_mismatched},
    {"once_huge_buffer", once_huge_buffer},
    {NULL, NULL},
};
