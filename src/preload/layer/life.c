/* The layer's start, in MPI_Init, and its end, in MPI_Finalize. */
#include "preload/layer/communicator.h"
#include "preload/layer/fallback.h"
#include "preload/layer/gauge.h"
#include "preload/layer/hold.h"
#include "preload/layer/job.h"
#include "preload/layer/operation.h"
#include "preload/layer/pool.h"
#include "preload/layer/roster.h"
#include "preload/layer/summary.h"
#include "preload/process.h"

#include <errno.h>
#include <time.h>

#define PAUSE_NANOSECONDS 50000000

struct front *front;
bool threads_share_mpi;

static bool mpi_has_started;

/* A call that this MPI lacks keeps its empty route, which the front reports. */
#define ROUTE_TO_WRAPPER(name, arity)                                                              \
    if (front->real.name)                                                                          \
        front->route.name = (any_function)WRAPPER(name);

void haul_layer_attach(struct front *attached)
{
    front = attached;
    fallbacks_install(&front->real);
    front->route = front->real;
    STARTING_CALLS(ROUTE_TO_WRAPPER)
}

static void wrap_calls(void)
{
    WRAPPED_CALLS(ROUTE_TO_WRAPPER)
}

/* MPICH 4.0 on UCX's TCP hangs if one rank starts to close its connections while another is still
 * in its last call: that one answers, and then nobody is left to answer it. The layer's barrier
 * would make this likely, so ranks keep out of MPI until all have left it. */
static bool must_pause(void)
{
    bool spans_nodes = false;
#ifdef MPICH_VERSION
    for (int member = 0; member < job.size; member++)
        spans_nodes |= job_is_remote(member);
#endif
    return spans_nodes;
}

static int stop(MPI_Comm comm, int key, void *value, void *state)
{
    (void)comm, (void)key, (void)value, (void)state;
    summary_print();
    /* Past this, no member waits for a message that another has abandoned. */
    REAL(Barrier)(job.channel);
    front->route = front->real;
    operations_close();
    holds_close();
    communicators_close();
    pool_clear();
    bool pauses = must_pause();
    job_close();
    if (pauses)
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
    return MPI_SUCCESS;
}

/* MPI_Finalize first deletes the attributes of MPI_COMM_SELF, the newest first. Libraries
 * communicate from those callbacks, so the layer stops in the oldest one. */
static void stop_at_finalize(void)
{
    int key;
    PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, stop, &key, NULL);
    PMPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
    PMPI_Comm_free_keyval(&key);
}

static void start(void)
{
    MPI_Comm channel = roster_gather();
    if (channel == MPI_COMM_NULL)
        return;
    int level;
    PMPI_Query_thread(&level);
    threads_share_mpi = level == MPI_THREAD_MULTIPLE;
    job_open(channel);
    gauge_open();
    if (job_has_framed_link())
        wrap_calls();
    stop_at_finalize();
    summary_start();
}

/* Only the call that starts MPI has the fence that publishes an announcement. */
static bool announce_if_first(void)
{
    if (mpi_has_started)
        return false;
    mpi_has_started = true;
    roster_announce();
    return true;
}

int WRAPPER(Init)(int *argc, char ***argv)
{
    bool first = announce_if_first();
    TRY(REAL(Init)(argc, argv));
    if (first)
        start();
    return MPI_SUCCESS;
}

int WRAPPER(Init_thread)(int *argc, char ***argv, int required, int *provided)
{
    bool first = announce_if_first();
    TRY(REAL(Init_thread)(argc, argv, required, provided));
    if (first)
        start();
    return MPI_SUCCESS;
}

int WRAPPER(Session_init)(MPI_Info info, MPI_Errhandler handler, MPI_Session *session)
{
    if (!mpi_has_started)
        notice("%s starts MPI with a session, so it runs without the layer",
               program_invocation_short_name);
    mpi_has_started = true;
    return REAL(Session_init)(info, handler, session);
}
