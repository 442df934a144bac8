#include "preload/layer/operation.h"

#include "preload/layer/job.h"
#include "preload/layer/pool.h"

#include <stdlib.h>

static struct map handed_out;

/* Destroyed operations, kept with their tokens. */
static struct operation *spares;
static pthread_mutex_t spares_mutex = LOCK_INITIALIZER;

/* Pushed without a lock, because a thread that holds `reaping` may be waiting for a message that
 * another is about to abandon. */
static _Atomic(struct operation *) abandoned;
static pthread_mutex_t reaping = LOCK_INITIALIZER;

/* Abandoned operations whose end the program cannot see, oldest first. Guarded by `reaping`. */
static struct operation *lingering, **after_lingering = &lingering;

struct operation *operation_create(const struct transfer *transfer)
{
    lock(&spares_mutex);
    struct operation *operation = spares;
    if (operation)
        spares = operation->next;
    unlock(&spares_mutex);

    MPI_Request token = operation ? operation->token : MPI_REQUEST_NULL;
    if (!operation)
        operation = job_allocate(1, sizeof *operation);
    *operation = (struct operation){
        .token = token, .transfer = *transfer, .active = true, .inner = MPI_REQUEST_NULL};
    if (transfer->communicator)
        communicator_retain(transfer->communicator);
    return operation;
}

static void recycle(struct operation *operation)
{
    if (operation->entry.key)
        map_remove(&handed_out, operation->entry.key);
    if (operation->owns_type)
        PMPI_Type_free(&operation->transfer.type);
    if (operation->transfer.communicator)
        communicator_release(operation->transfer.communicator);
    pool_return_buffer(operation->staging);

    lock(&spares_mutex);
    operation->next = spares;
    spares = operation;
    unlock(&spares_mutex);
}

void operation_destroy(struct operation *operation)
{
    if (operation->partner)
        recycle(operation->partner);
    recycle(operation);
}

void operation_keep_type(struct operation *operation)
{
    MPI_Datatype type = operation->transfer.type;
    if (operation->owns_type || datatype_examine(type).predefined)
        return;
    /* MPI_Type_dup would run the program's attribute callbacks. */
    PMPI_Type_contiguous(1, type, &operation->transfer.type);
    PMPI_Type_commit(&operation->transfer.type);
    operation->owns_type = true;
}

void operation_fail(struct operation *operation, int code)
{
    if (code == MPI_SUCCESS || operation->error != MPI_SUCCESS)
        return;
    operation->error = code;
    operation->error_is_unraised = true;
}

static void end_inner(struct operation *operation)
{
    operation->inner = MPI_REQUEST_NULL;
    void (*then)(struct operation *) = operation->then;
    operation->then = NULL;
    if (then)
        then(operation);
}

static bool advance_one(struct operation *operation, bool block)
{
    while (operation->inner != MPI_REQUEST_NULL) {
        int done = 1;
        operation->error = block ? REAL(Wait)(&operation->inner, &operation->status)
                                 : REAL(Test)(&operation->inner, &done, &operation->status);
        if (!done && operation->error == MPI_SUCCESS)
            return false;
        end_inner(operation);
    }
    return true;
}

bool operation_advance(struct operation *operation, bool block)
{
    return advance_one(operation, block) &&
           (!operation->partner || advance_one(operation->partner, block));
}

bool operation_is_complete(const struct operation *operation)
{
    return operation->inner == MPI_REQUEST_NULL &&
           (!operation->partner || operation->partner->inner == MPI_REQUEST_NULL);
}

void operations_advance(struct operation *const operations[], int count)
{
    MPI_Request *requests = job_allocate((size_t)count, sizeof(MPI_Request));
    MPI_Status *statuses = job_allocate((size_t)count, sizeof *statuses);
    int *indices = job_allocate((size_t)count, sizeof *indices);
    for (int i = 0; i < count; i++)
        requests[i] = operations[i]->inner;
    int done = 0;
    int code = REAL(Testsome)(count, requests, &done, indices, statuses);
    for (int i = 0; i < done && done != MPI_UNDEFINED; i++) {
        struct operation *operation = operations[indices[i]];
        operation->status = statuses[i];
        operation->error = code == MPI_SUCCESS ? MPI_SUCCESS : statuses[i].MPI_ERROR;
        end_inner(operation);
    }
    free(indices);
    free(statuses);
    free(requests);
}

int operation_finish(struct operation *operation, MPI_Status *status)
{
    status_copy(status, &operation->status);
    int code = operation->error;
    if (operation->error_is_unraised)
        raise_error(operation->transfer.comm, code);
    if (code == MPI_SUCCESS && operation->partner)
        code = operation->partner->error;
    if (!operation->restart) {
        operation_destroy(operation);
        return code;
    }
    pool_return_buffer(operation->staging);
    operation->staging = NULL;
    operation->error = MPI_SUCCESS;
    operation->active = operation->error_is_unraised = operation->past_cancelling = false;
    return code;
}

static void push_abandoned(struct operation *operation)
{
    operation->next = abandoned;
    while (!atomic_compare_exchange_weak(&abandoned, &operation->next, operation))
        continue;
}

static void linger(struct operation *operation)
{
    operation->next = NULL;
    *after_lingering = operation;
    after_lingering = &operation->next;
}

/* Stops at the first that is incomplete and moves it to the back, so that the cost of a call does
 * not grow with the number of sends in flight. */
static void reap_lingering(void)
{
    while (lingering) {
        struct operation *oldest = lingering;
        lingering = oldest->next;
        if (!lingering)
            after_lingering = &lingering;
        if (!operation_advance(oldest, false)) {
            linger(oldest);
            return;
        }
        operation_destroy(oldest);
    }
}

static void reap(void)
{
    lock(&reaping);
    for (struct operation *next, *each = atomic_exchange(&abandoned, NULL); each; each = next) {
        next = each->next;
        if (!each->delivers)
            linger(each);
        else if (operation_advance(each, false))
            operation_destroy(each);
        else
            push_abandoned(each);
    }
    reap_lingering();
    /* In this order, so that an operation abandoned meanwhile leaves the hook set. */
    if (!abandoned && !lingering)
        front->after_call = NULL;
    if (abandoned)
        front->after_call = reap;
    unlock(&reaping);
}

void operation_abandon(struct operation *operation)
{
    push_abandoned(operation);
    front->after_call = reap;
}

int operation_await(struct operation *operation, int started, MPI_Status *status)
{
    if (started != MPI_SUCCESS) {
        operation_abandon(operation);
        return started;
    }
    operation_advance(operation, true);
    return operation_finish(operation, status);
}

/* Open MPI leaves a request's error field unset until its first start. When another request of the
 * same Waitall fails, it reads that field, and may free the token. So a token runs once. */
static int create_token(MPI_Request *token)
{
    TRY(REAL(Recv_init)(NULL, 0, MPI_BYTE, 0, UNUSED_SELF_TAG, job.self, token));
    TRY(REAL(Start)(token));
    TRY(REAL(Cancel)(token));
    return REAL(Wait)(token, MPI_STATUS_IGNORE);
}

int operation_hand_out(struct operation *operation, int started, MPI_Request *request)
{
    if (started == MPI_SUCCESS && operation->token == MPI_REQUEST_NULL)
        started = raise_error(operation->transfer.comm, create_token(&operation->token));
    if (started != MPI_SUCCESS) {
        operation_abandon(operation);
        return started;
    }
    map_insert(&handed_out, &operation->entry, (uintptr_t)operation->token);
    *request = operation->token;
    return MPI_SUCCESS;
}

int operation_persist(const struct transfer *transfer, operation_starter start,
                      MPI_Request *request)
{
    struct operation *operation = operation_create(transfer);
    operation->restart = start;
    operation->active = false;
    operation_keep_type(operation);
    return operation_hand_out(operation, MPI_SUCCESS, request);
}

struct operation *operation_of(MPI_Request request)
{
    return map_find(&handed_out, (uintptr_t)request);
}

/* An abandoned operation that is still incomplete stays allocated: MPI may yet use its buffer. */
void operations_close(void)
{
    reap();
    front->after_call = NULL;
    for (struct operation *next, *each = lingering; each; each = next) {
        next = each->next;
        if (operation_advance(each, false))
            operation_destroy(each);
    }
    lingering = NULL;
    while (spares) {
        struct operation *operation = spares;
        spares = operation->next;
        if (operation->token != MPI_REQUEST_NULL)
            REAL(Request_free)(&operation->token);
        free(operation);
    }
}
