#include "preload/layer/hold.h"

#include "preload/layer/channel.h"
#include "preload/layer/job.h"

#include <stdlib.h>

/* A posted receive for HOLD. Any of them serves any frame, and MPI fills the oldest first. */
struct listener {
    MPI_Request request;
    struct listener *next;
};

static pthread_mutex_t mutex = LOCK_INITIALIZER;
static struct listener *oldest, **after_newest = &oldest;
static size_t listener_count;

/* Frames in flight that nobody has named. There is a listener for each. */
static struct map unnamed;

static void add_listener(void)
{
    struct listener *listener = job_allocate(1, sizeof *listener);
    REAL(Irecv)(NULL, 0, MPI_BYTE, MPI_ANY_SOURCE, TAG_HOLD, job.channel, &listener->request);
    *after_newest = listener;
    after_newest = &listener->next;
    listener_count++;
}

static void drop_oldest_listener(void)
{
    struct listener *listener = oldest;
    oldest = listener->next;
    if (!oldest)
        after_newest = &oldest;
    listener_count--;
    free(listener);
}

void hold_allow(struct hold *hold, int member, uint32_t ticket)
{
    *hold = (struct hold){.member = member, .ticket = ticket};
    lock(&mutex);
    map_insert(&unnamed, &hold->entry, ticket);
    while (listener_count < unnamed.count)
        add_listener();
    unlock(&mutex);
}

/* A prober that has sent HOLD is in the middle of its pull, so its NAME is on the way. */
static void collect_names(void)
{
    while (oldest) {
        int arrived;
        MPI_Status status;
        REAL(Test)(&oldest->request, &arrived, &status);
        if (!arrived)
            return;
        drop_oldest_listener();
        uint32_t ticket;
        int prober = status.MPI_SOURCE;
        REAL(Recv)(&ticket, sizeof ticket, MPI_BYTE, prober, TAG_NAME, job.channel, &status);
        map_remove(&unnamed, ticket);
    }
}

MPI_Request hold_settle(struct hold *hold)
{
    lock(&mutex);
    collect_names();
    bool held = !map_remove(&unnamed, hold->ticket);
    unlock(&mutex);

    MPI_Request release = MPI_REQUEST_NULL;
    int tag = channel_release_tag(hold->ticket);
    if (held)
        REAL(Irecv)(NULL, 0, MPI_BYTE, hold->member, tag, job.channel, &release);
    return release;
}

void hold_place(int member)
{
    REAL(Ssend)(NULL, 0, MPI_BYTE, member, TAG_HOLD, job.channel);
}

void hold_name(int member, uint32_t ticket)
{
    channel_post(member, TAG_NAME, &ticket, sizeof ticket);
}

void hold_release(int member, uint32_t ticket)
{
    channel_post(member, channel_release_tag(ticket), NULL, 0);
}

void holds_close(void)
{
    collect_names();
    while (oldest) {
        REAL(Cancel)(&oldest->request);
        REAL(Wait)(&oldest->request, MPI_STATUS_IGNORE);
        drop_oldest_listener();
    }
}
