/* Starting, cancelling and freeing requests. */
#include "preload/layer/operation.h"

int WRAPPER(Start)(MPI_Request *request)
{
    struct operation *operation = request ? operation_of(*request) : NULL;
    if (!operation)
        return REAL(Start)(request);
    if (!operation->restart || operation->active)
        return raise_error(operation->transfer.comm, MPI_ERR_REQUEST);
    operation->active = true;
    int code = operation->restart(operation);
    if (code != MPI_SUCCESS)
        operation_finish(operation, MPI_STATUS_IGNORE);
    return code;
}

int WRAPPER(Startall)(int count, MPI_Request requests[])
{
    if (count <= 0 || !requests)
        return REAL(Startall)(count, requests);
    for (int i = 0; i < count; i++)
        TRY(WRAPPER(Start)(&requests[i]));
    return MPI_SUCCESS;
}

int WRAPPER(Cancel)(MPI_Request *request)
{
    struct operation *operation = request ? operation_of(*request) : NULL;
    if (!operation)
        return REAL(Cancel)(request);
    MPI_Request inner = operation->inner;
    if (inner == MPI_REQUEST_NULL || operation->past_cancelling)
        return MPI_SUCCESS;
    return REAL(Cancel)(&inner);
}

int WRAPPER(Request_free)(MPI_Request *request)
{
    struct operation *operation = request ? operation_of(*request) : NULL;
    if (!operation)
        return REAL(Request_free)(request);
    operation_abandon(operation);
    *request = MPI_REQUEST_NULL;
    return MPI_SUCCESS;
}
