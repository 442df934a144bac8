/* The Wait, Test and Request_get_status calls.
 *
 * MPI ignores a token, as it does any inactive request. So each call on an array passes the array
 * to MPI as it is, for the plain requests, and adds the outcomes of the layer's operations. */
#include "preload/layer/job.h"
#include "preload/layer/operation.h"

#include <stdlib.h>

/* The requests of one call. Request_get_status reports on them, and leaves them as they are. */
struct batch {
    int count;
    MPI_Request *requests;
    bool only_look;
};

static struct operation *active_at(const struct batch *batch, int index)
{
    struct operation *operation = batch->requests ? operation_of(batch->requests[index]) : NULL;
    return operation && operation->active ? operation : NULL;
}

static bool has_active(const struct batch *batch)
{
    for (int i = 0; i < batch->count; i++)
        if (active_at(batch, i))
            return true;
    return false;
}

static bool is_complete_at(const struct batch *batch, int index)
{
    struct operation *operation = active_at(batch, index);
    return operation && operation_is_complete(operation);
}

static void advance_together(const struct batch *batch)
{
    struct operation **operations = job_allocate(2 * (size_t)batch->count, sizeof(void *));
    int count = 0;
    for (int i = 0; i < batch->count; i++)
        for (struct operation *each = active_at(batch, i); each; each = each->partner)
            operations[count++] = each;
    if (count > 0)
        operations_advance(operations, count);
    free((void *)operations);
}

/* Gives the outcome of a complete operation. */
static int conclude(const struct batch *batch, int index, MPI_Status *status)
{
    struct operation *operation = active_at(batch, index);
    if (batch->only_look) {
        status_copy(status, &operation->status);
        return MPI_SUCCESS;
    }
    if (!operation->restart)
        batch->requests[index] = MPI_REQUEST_NULL;
    return operation_finish(operation, status);
}

static bool is_error_in_status(int code)
{
    int class = MPI_SUCCESS;
    if (code != MPI_SUCCESS)
        PMPI_Error_class(code, &class);
    return class == MPI_ERR_IN_STATUS;
}

/* The statuses of a call, of which `filled` are set, and the code that it will return. */
struct outcomes {
    MPI_Status *statuses;
    int filled;
    int code;
};

static bool can_add_to(const struct outcomes *outcomes)
{
    return outcomes->code == MPI_SUCCESS || is_error_in_status(outcomes->code);
}

/* The error fields mean something only once a request has failed, and then all of them must. */
static void add_outcome(struct outcomes *outcomes, int position, const struct batch *batch,
                        int index)
{
    MPI_Status *statuses = outcomes->statuses;
    bool ignored = statuses == MPI_STATUSES_IGNORE;
    int code = conclude(batch, index, ignored ? MPI_STATUS_IGNORE : &statuses[position]);
    if (code != MPI_SUCCESS && outcomes->code == MPI_SUCCESS) {
        outcomes->code = MPI_ERR_IN_STATUS;
        for (int i = 0; i < outcomes->filled && !ignored; i++)
            statuses[i].MPI_ERROR = MPI_SUCCESS;
    }
    if (!ignored)
        statuses[position].MPI_ERROR = code;
}

/* ---- All ---- */

static bool advance_all(const struct batch *batch, bool block)
{
    for (int i = 0; i < batch->count; i++) {
        struct operation *operation = active_at(batch, i);
        if (operation && !operation_advance(operation, block))
            return false;
    }
    return true;
}

/* `code` is MPI's, for the plain requests. */
static int conclude_all(const struct batch *batch, MPI_Status statuses[], int code)
{
    struct outcomes outcomes = {statuses, batch->count, code};
    for (int i = 0; i < batch->count && can_add_to(&outcomes); i++)
        if (active_at(batch, i))
            add_outcome(&outcomes, i, batch, i);
    return outcomes.code;
}

static int test_all(const struct batch *batch, int *done, MPI_Status statuses[])
{
    if (done && !advance_all(batch, false)) {
        *done = false;
        return MPI_SUCCESS;
    }
    int code = batch->only_look
                   ? REAL(Request_get_status_all)(batch->count, batch->requests, done, statuses)
                   : REAL(Testall)(batch->count, batch->requests, done, statuses);
    return done && (*done || code != MPI_SUCCESS) ? conclude_all(batch, statuses, code) : code;
}

int WRAPPER(Waitall)(int count, MPI_Request requests[], MPI_Status statuses[])
{
    struct batch batch = {count, requests, false};
    advance_all(&batch, true);
    return conclude_all(&batch, statuses, REAL(Waitall)(count, requests, statuses));
}

int WRAPPER(Testall)(int count, MPI_Request requests[], int *done, MPI_Status statuses[])
{
    return test_all(&(struct batch){count, requests, false}, done, statuses);
}

int WRAPPER(Request_get_status_all)(int count, const MPI_Request requests[], int *done,
                                    MPI_Status statuses[])
{
    return test_all(&(struct batch){count, (MPI_Request *)requests, true}, done, statuses);
}

/* ---- Any ---- */

static int first_complete(const struct batch *batch)
{
    for (int i = 0; i < batch->count; i++)
        if (is_complete_at(batch, i))
            return i;
    return MPI_UNDEFINED;
}

static int test_any(const struct batch *batch, int *index, int *done, MPI_Status *status)
{
    TRY(batch->only_look
            ? REAL(Request_get_status_any)(batch->count, batch->requests, index, done, status)
            : REAL(Testany)(batch->count, batch->requests, index, done, status));
    if ((*done && *index != MPI_UNDEFINED) || !has_active(batch))
        return MPI_SUCCESS;
    *index = first_complete(batch);
    if (*index == MPI_UNDEFINED) {
        advance_together(batch);
        *index = first_complete(batch);
    }
    *done = *index != MPI_UNDEFINED;
    return *done ? conclude(batch, *index, status) : MPI_SUCCESS;
}

int WRAPPER(Waitany)(int count, MPI_Request requests[], int *index, MPI_Status *status)
{
    struct batch batch = {count, requests, false};
    if (!has_active(&batch))
        return REAL(Waitany)(count, requests, index, status);
    for (int done = false; !done;)
        TRY(test_any(&batch, index, &done, status));
    return MPI_SUCCESS;
}

int WRAPPER(Testany)(int count, MPI_Request requests[], int *index, int *done, MPI_Status *status)
{
    return test_any(&(struct batch){count, requests, false}, index, done, status);
}

int WRAPPER(Request_get_status_any)(int count, const MPI_Request requests[], int *index, int *done,
                                    MPI_Status *status)
{
    return test_any(&(struct batch){count, (MPI_Request *)requests, true}, index, done, status);
}

/* ---- Some ---- */

static int test_some(const struct batch *batch, int *done, int indices[], MPI_Status statuses[])
{
    struct outcomes outcomes = {.statuses = statuses};
    outcomes.code =
        batch->only_look
            ? REAL(Request_get_status_some)(batch->count, batch->requests, done, indices, statuses)
            : REAL(Testsome)(batch->count, batch->requests, done, indices, statuses);
    if (!can_add_to(&outcomes) || !has_active(batch))
        return outcomes.code;
    outcomes.filled = *done == MPI_UNDEFINED ? 0 : *done;
    advance_together(batch);
    for (int i = 0; i < batch->count; i++) {
        if (is_complete_at(batch, i)) {
            add_outcome(&outcomes, outcomes.filled, batch, i);
            indices[outcomes.filled++] = i;
        }
    }
    *done = outcomes.filled;
    return outcomes.code;
}

int WRAPPER(Waitsome)(int count, MPI_Request requests[], int *done, int indices[],
                      MPI_Status statuses[])
{
    struct batch batch = {count, requests, false};
    if (!has_active(&batch))
        return REAL(Waitsome)(count, requests, done, indices, statuses);
    do
        TRY(test_some(&batch, done, indices, statuses));
    while (*done == 0);
    return MPI_SUCCESS;
}

int WRAPPER(Testsome)(int count, MPI_Request requests[], int *done, int indices[],
                      MPI_Status statuses[])
{
    return test_some(&(struct batch){count, requests, false}, done, indices, statuses);
}

int WRAPPER(Request_get_status_some)(int count, const MPI_Request requests[], int *done,
                                     int indices[], MPI_Status statuses[])
{
    return test_some(&(struct batch){count, (MPI_Request *)requests, true}, done, indices,
                     statuses);
}

/* ---- One ---- */

int WRAPPER(Wait)(MPI_Request *request, MPI_Status *status)
{
    struct batch batch = {1, request, false};
    struct operation *operation = active_at(&batch, 0);
    if (!operation)
        return REAL(Wait)(request, status);
    operation_advance(operation, true);
    return conclude(&batch, 0, status);
}

static int test_one(const struct batch *batch, int *done, MPI_Status *status)
{
    *done = operation_advance(active_at(batch, 0), false);
    return *done ? conclude(batch, 0, status) : MPI_SUCCESS;
}

int WRAPPER(Test)(MPI_Request *request, int *done, MPI_Status *status)
{
    struct batch batch = {1, request, false};
    if (!done || !has_active(&batch))
        return REAL(Test)(request, done, status);
    return test_one(&batch, done, status);
}

int WRAPPER(Request_get_status)(MPI_Request request, int *done, MPI_Status *status)
{
    struct batch batch = {1, &request, true};
    if (!done || !has_active(&batch))
        return REAL(Request_get_status)(request, done, status);
    return test_one(&batch, done, status);
}
