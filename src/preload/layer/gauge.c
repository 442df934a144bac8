/* The times of the program's own messages cannot tell a slow link from a late receiver, or a fast
 * one from a deep socket buffer. So the gauge sends its own, when all ranks are known to be in. */
#include "preload/layer/gauge.h"

#include "preload/layer/channel.h"
#include "preload/layer/job.h"
#include "preload/process.h"

#include <math.h>
#include <stdlib.h>

enum {
    SAMPLE_SIZE = 64 << 10, /* in the middle of the sizes that carry most programs' bytes */
    ROUNDS = 3,
    PAUSE_FACTOR = 1000, /* the run between measurements, in lengths of a measurement */
    FIRST_PERIOD = 64,
};

static int partner = MPI_PROC_NULL;
static _Atomic double nanoseconds_per_byte;

/* Counted in meetings: calls of MPI_Barrier and MPI_Allreduce on MPI_COMM_WORLD. */
static bool repeats;
static uint64_t period = FIRST_PERIOD, meetings, period_start;

double gauge_nanoseconds_per_byte(void)
{
    return nanoseconds_per_byte;
}

static int compare_by_node(const void *left, const void *right)
{
    int a = *(const int *)left, b = *(const int *)right;
    if (job.members[a].node != job.members[b].node)
        return job.members[a].node < job.members[b].node ? -1 : 1;
    return a - b;
}

/* Pairs the two halves of the members in order of node, so that ranks which share a link load it
 * together, as they do in the program. Says whether any member will use the result. */
static bool choose_partner(void)
{
    int *order = job_allocate((size_t)job.size, sizeof *order);
    int count = 0;
    bool wanted = false;
    for (int member = 0; member < job.size; member++) {
        wanted |= job.members[member].mode == COMPRESS_AUTO;
        if (job.members[member].mode != COMPRESS_NEVER)
            order[count++] = member;
    }
    qsort(order, (size_t)count, sizeof *order, compare_by_node);
    bool spans_nodes = false;
    for (int low = 0, high = (count + 1) / 2; high < count; low++, high++) {
        if (job.members[order[low]].node == job.members[order[high]].node)
            continue;
        spans_nodes = true;
        if (order[low] == job.rank || order[high] == job.rank)
            partner = order[low] + order[high] - job.rank;
    }
    free(order);
    repeats = wanted && spans_nodes && count == job.world_size;
    return wanted && spans_nodes;
}

/* The best time for `size` bytes to go there and back. */
static double time_round_trip(uint8_t *bytes, int size)
{
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t start = nanoseconds_now();
        if (job.rank < partner)
            REAL(Send)(bytes, size, MPI_BYTE, partner, TAG_GAUGE, job.channel);
        REAL(Recv)(bytes, size, MPI_BYTE, partner, TAG_GAUGE, job.channel, MPI_STATUS_IGNORE);
        if (job.rank > partner)
            REAL(Send)(bytes, size, MPI_BYTE, partner, TAG_GAUGE, job.channel);
        best = fmin(best, (double)(nanoseconds_now() - start));
    }
    return best;
}

/* Only the lower rank of a pair times whole round trips. Halving a message is what compression
 * does, so the difference that this makes is the cost of a byte, without that of a message. */
static double measure_own_link(void)
{
    if (partner == MPI_PROC_NULL)
        return INFINITY;
    uint8_t *bytes = job_allocate(SAMPLE_SIZE, 2);
    double once = time_round_trip(bytes, SAMPLE_SIZE);
    double twice = time_round_trip(bytes, 2 * SAMPLE_SIZE);
    free(bytes);
    return job.rank < partner ? fmax(twice - once, 1) / (2 * SAMPLE_SIZE) : INFINITY;
}

/* The fastest link stands for all, so that a doubt counts against compressing. The period at most
 * doubles, since the program may soon meet less often. */
static void measure(void)
{
    uint64_t start = nanoseconds_now();
    double link = measure_own_link();
    double pause = PAUSE_FACTOR * (double)(nanoseconds_now() - start);
    double growth = meetings > 0 ? fmin(2, pause / (double)(start - period_start)) : 1;
    double least[] = {link, -growth};
    REAL(Allreduce)(MPI_IN_PLACE, least, 2, MPI_DOUBLE, MPI_MIN, job.channel);
    nanoseconds_per_byte = least[0];
    period = (uint64_t)ceil((double)period * -least[1]);
    meetings = 0;
    period_start = nanoseconds_now();
}

void gauge_open(void)
{
    if (choose_partner())
        measure();
}

static int after_meeting(MPI_Comm comm, int code)
{
    if (repeats && comm == MPI_COMM_WORLD && ++meetings >= period)
        measure();
    return code;
}

int WRAPPER(Barrier)(MPI_Comm comm)
{
    return after_meeting(comm, REAL(Barrier)(comm));
}

int WRAPPER(Allreduce)(const void *out, void *in, int count, MPI_Datatype type, MPI_Op op,
                       MPI_Comm comm)
{
    return after_meeting(comm, REAL(Allreduce)(out, in, count, type, op, comm));
}

int WRAPPER(Allreduce_c)(const void *out, void *in, MPI_Count count, MPI_Datatype type, MPI_Op op,
                         MPI_Comm comm)
{
    return after_meeting(comm, REAL(Allreduce_c)(out, in, count, type, op, comm));
}
