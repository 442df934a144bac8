#include "preload/layer/roster.h"

#include "preload/layer/job.h"
#include "preload/layer/launcher.h"
#include "preload/process.h"
#include "preload/settings.h"

#include <stdlib.h>

/* Any tag will do: a member receives from a named member, before the program can. */
enum {
    ROSTER_TAG = 0
};

static const struct launcher *const launchers[] = {
#ifdef MPICH
    &hydra_launcher,
#endif
#ifdef HAVE_PMIX
    &pmix_launcher,
#endif
    NULL,
};

static const struct launcher *launcher;

void roster_announce(void)
{
    for (size_t i = 0; launchers[i] && !getenv(EVERY_RANK_VARIABLE); i++)
        launchers[i]->announce();
}

static const struct launcher *launcher_in_use(void)
{
    const struct launcher *const *each = launchers;
    while (*each && !(*each)->is_in_use())
        each++;
    return *each;
}

/* The tree is the binary heap of all ranks, less those that are not members. It is walked before
 * the roster is known, by asking the launcher, and after, with `is_member` given. */
static int parent_of(int rank, int leader, const bool *is_member)
{
    while (rank > leader) {
        rank = (rank - 1) / 2;
        if (is_member ? is_member[rank] : launcher->has_announced(rank))
            return rank;
    }
    return leader;
}

/* Only the leader looks up every rank, so the launcher's work grows as the job, not its square. */
static void share_roster(int rank, int size, bool *is_member)
{
    int leader = 0;
    while (leader < rank && !launcher->has_announced(leader))
        leader++;
    if (rank == leader) {
        for (int other = leader; other < size; other++)
            is_member[other] = other == rank || launcher->has_announced(other);
    } else {
        int parent = parent_of(rank, leader, NULL);
        MPI_Status status;
        REAL(Recv)(is_member, size, MPI_C_BOOL, parent, ROSTER_TAG, MPI_COMM_WORLD, &status);
    }
    for (int child = rank + 1; child < size; child++)
        if (is_member[child] && parent_of(child, leader, is_member) == rank)
            REAL(Send)(is_member, size, MPI_C_BOOL, child, ROSTER_TAG, MPI_COMM_WORLD);
}

/* Leaves the members' ranks in `ranks`, and gives their number. */
static int list_members(int rank, int size, int *ranks)
{
    bool *is_member = job_allocate((size_t)size, sizeof *is_member);
    if (launcher)
        share_roster(rank, size, is_member);
    int count = 0;
    for (int other = 0; other < size; other++)
        if (!launcher || is_member[other])
            ranks[count++] = other;
    free(is_member);
    return count;
}

MPI_Comm roster_gather(void)
{
    int rank, size;
    PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
    PMPI_Comm_size(MPI_COMM_WORLD, &size);
    launcher = launcher_in_use();
    if (!launcher && size > 1 && !getenv(EVERY_RANK_VARIABLE)) {
        if (rank == 0)
            notice("this launcher cannot tell which of the %d ranks run the layer, so nothing is "
                   "compressed; if all of them do, pass --every-rank",
                   size);
        return MPI_COMM_NULL;
    }

    int *ranks = job_allocate((size_t)size, sizeof *ranks);
    MPI_Group world, members;
    MPI_Comm channel;
    PMPI_Comm_group(MPI_COMM_WORLD, &world);
    PMPI_Group_incl(world, list_members(rank, size, ranks), ranks, &members);
    PMPI_Comm_create_group(MPI_COMM_WORLD, members, ROSTER_TAG, &channel);
    PMPI_Group_free(&members);
    PMPI_Group_free(&world);
    free(ranks);
    return channel;
}
