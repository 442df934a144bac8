#include "preload/layer/summary.h"

#include "preload/layer/gauge.h"
#include "preload/layer/job.h"
#include "preload/process.h"

#include <inttypes.h>

enum total {
    RUN_NANOSECONDS,
    MPI_NANOSECONDS,
    OFFERED,
    SAVED,
    FRAMES,
    RANKS_WITH_LINKS,
    TOTAL_COUNT,
};

static uint64_t start;
static _Atomic uint64_t offered, saved, frames;

void summary_start(void)
{
    start = nanoseconds_on(CLOCK_MONOTONIC_COARSE);
}

void summary_count_plain(uint64_t size)
{
    offered += size;
}

/* An escaped message saves less than nothing; the unsigned sums wrap, and come out right. */
void summary_count_frame(uint64_t size, uint64_t bytes_sent)
{
    offered += size;
    saved += size - bytes_sent;
    frames++;
}

uint64_t summary_bytes_sent(void)
{
    return offered - saved;
}

static void print_times(const uint64_t totals[TOTAL_COUNT])
{
    double run = (double)totals[RUN_NANOSECONDS] / job.size * 1e-9;
    double in_mpi = (double)totals[MPI_NANOSECONDS] / job.size * 1e-9;
    notice("%d of %d ranks, %.2f s each, of which %.2f s in MPI (%.0f%%)", job.size, job.world_size,
           run, in_mpi, run > 0 ? 100 * in_mpi / run : 0);
}

static void print_bytes(const uint64_t totals[TOTAL_COUNT])
{
    uint64_t sent = totals[OFFERED] - totals[SAVED];
    notice("%" PRIu64 " bytes offered, %" PRIu64 " bytes sent (ratio %.2f), %" PRIu64 " frames",
           totals[OFFERED], sent, sent > 0 ? (double)totals[OFFERED] / (double)sent : 1,
           totals[FRAMES]);
    if (totals[RANKS_WITH_LINKS] == 0)
        notice("nothing was compressed: %s", job_mode() == COMPRESS_NEVER
                                                 ? "--compress is never"
                                                 : "no other node has a rank that would decode it");
    else if (gauge_nanoseconds_per_byte() > 0)
        notice("the link between nodes measured %.1f Gbit/s", 8 / gauge_nanoseconds_per_byte());
}

void summary_print(void)
{
    uint64_t own[TOTAL_COUNT] = {
        [RUN_NANOSECONDS] = nanoseconds_on(CLOCK_MONOTONIC_COARSE) - start,
        [MPI_NANOSECONDS] = front->nanoseconds_in_mpi,
        [OFFERED] = offered,
        [SAVED] = saved,
        [FRAMES] = frames,
        [RANKS_WITH_LINKS] = job_has_framed_link(),
    };
    uint64_t totals[TOTAL_COUNT];
    REAL(Reduce)(own, totals, TOTAL_COUNT, MPI_UINT64_T, MPI_SUM, 0, job.channel);
    if (job.rank != 0)
        return;
    print_times(totals);
    print_bytes(totals);
}
