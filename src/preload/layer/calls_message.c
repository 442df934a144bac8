/* Sends and receives, in every mode and width of count. Each form either passes its arguments to
 * MPI unchanged, or describes them as a transfer for the code that all forms share. */
#include "preload/layer/exchange.h"
#include "preload/layer/receive.h"
#include "preload/layer/send.h"

static int blocking(const struct transfer *transfer, operation_starter start, MPI_Status *status)
{
    struct operation *operation = operation_create(transfer);
    return operation_await(operation, start(operation), status);
}

static int immediate(const struct transfer *transfer, operation_starter start, MPI_Request *request)
{
    struct operation *operation = operation_create(transfer);
    return operation_hand_out(operation, start(operation), request);
}

#define ENVELOPE(count_type) count_type count, MPI_Datatype type, int peer, int tag, MPI_Comm comm
#define ARGUMENTS buffer, count, type, peer, tag, comm

#define BLOCKING_SEND(name, count_type, send_mode)                                                 \
    int WRAPPER(name)(const void *buffer, ENVELOPE(count_type))                                    \
    {                                                                                              \
        struct transfer transfer = TRANSFER(buffer, count, type, peer, tag, comm);                 \
        transfer.mode = send_mode;                                                                 \
        return send_needs_layer(&transfer) ? blocking(&transfer, send_start, MPI_STATUS_IGNORE)    \
                                           : REAL(name)(ARGUMENTS);                                \
    }

#define REQUESTED_SEND(name, count_type, send_mode, is_ours, form)                                 \
    int WRAPPER(name)(const void *buffer, ENVELOPE(count_type), MPI_Request *request)              \
    {                                                                                              \
        struct transfer transfer = TRANSFER(buffer, count, type, peer, tag, comm);                 \
        transfer.mode = send_mode;                                                                 \
        return request && is_ours(&transfer) ? form(&transfer, send_start, request)                \
                                             : REAL(name)(ARGUMENTS, request);                     \
    }

#define SENDS(blocking_name, immediate_name, mode)                                                 \
    BLOCKING_SEND(blocking_name, int, mode)                                                        \
    BLOCKING_SEND(blocking_name##_c, MPI_Count, mode)                                              \
    REQUESTED_SEND(immediate_name, int, mode, send_needs_layer, immediate)                         \
    REQUESTED_SEND(immediate_name##_c, MPI_Count, mode, send_needs_layer, immediate)               \
    REQUESTED_SEND(blocking_name##_init, int, mode, send_may_be_framed, operation_persist)         \
    REQUESTED_SEND(blocking_name##_init_c, MPI_Count, mode, send_may_be_framed, operation_persist)

SENDS(Send, Isend, SEND_STANDARD)
SENDS(Bsend, Ibsend, SEND_BUFFERED)
SENDS(Rsend, Irsend, SEND_READY)
SENDS(Ssend, Issend, SEND_SYNCHRONOUS)

#define RECEIVE(name, count_type, result_type, is_ours, form)                                      \
    int WRAPPER(name)(void *buffer, ENVELOPE(count_type), result_type result)                      \
    {                                                                                              \
        struct transfer transfer = TRANSFER(buffer, count, type, peer, tag, comm);                 \
        return is_ours(&transfer) ? form(&transfer, receive_start, result)                         \
                                  : REAL(name)(ARGUMENTS, result);                                 \
    }

RECEIVE(Recv, int, MPI_Status *, receive_needs_layer, blocking)
RECEIVE(Recv_c, MPI_Count, MPI_Status *, receive_needs_layer, blocking)
RECEIVE(Irecv, int, MPI_Request *, receive_needs_layer, immediate)
RECEIVE(Irecv_c, MPI_Count, MPI_Request *, receive_needs_layer, immediate)
RECEIVE(Recv_init, int, MPI_Request *, receive_may_be_framed, operation_persist)
RECEIVE(Recv_init_c, MPI_Count, MPI_Request *, receive_may_be_framed, operation_persist)

static int blocking_exchange(const struct exchange *exchange, MPI_Status *status)
{
    struct operation *operation;
    int started = exchange_start(exchange, &operation);
    return operation_await(operation, started, status);
}

static int immediate_exchange(const struct exchange *exchange, MPI_Request *request)
{
    struct operation *operation;
    int started = exchange_start(exchange, &operation);
    return operation_hand_out(operation, started, request);
}

#define EXCHANGE(name, count_type, result_type, form)                                              \
    int WRAPPER(name)(const void *out, count_type out_count, MPI_Datatype out_type, int target,    \
                      int out_tag, void *in, count_type in_count, MPI_Datatype in_type,            \
                      int source, int in_tag, MPI_Comm comm, result_type result)                   \
    {                                                                                              \
        struct exchange exchange = {TRANSFER(out, out_count, out_type, target, out_tag, comm),     \
                                    TRANSFER(in, in_count, in_type, source, in_tag, comm), false}; \
        if (exchange_needs_layer(&exchange))                                                       \
            return form(&exchange, result);                                                        \
        return REAL(name)(out, out_count, out_type, target, out_tag, in, in_count, in_type,        \
                          source, in_tag, comm, result);                                           \
    }

#define REPLACEMENT(name, count_type, result_type, form)                                           \
    int WRAPPER(name)(void *buffer, count_type count, MPI_Datatype type, int target, int out_tag,  \
                      int source, int in_tag, MPI_Comm comm, result_type result)                   \
    {                                                                                              \
        struct exchange exchange = {TRANSFER(buffer, count, type, target, out_tag, comm),          \
                                    TRANSFER(buffer, count, type, source, in_tag, comm), true};    \
        if (exchange_needs_layer(&exchange))                                                       \
            return form(&exchange, result);                                                        \
        return REAL(name)(buffer, count, type, target, out_tag, source, in_tag, comm, result);     \
    }

EXCHANGE(Sendrecv, int, MPI_Status *, blocking_exchange)
EXCHANGE(Sendrecv_c, MPI_Count, MPI_Status *, blocking_exchange)
EXCHANGE(Isendrecv, int, MPI_Request *, immediate_exchange)
EXCHANGE(Isendrecv_c, MPI_Count, MPI_Request *, immediate_exchange)
REPLACEMENT(Sendrecv_replace, int, MPI_Status *, blocking_exchange)
REPLACEMENT(Sendrecv_replace_c, MPI_Count, MPI_Status *, blocking_exchange)
REPLACEMENT(Isendrecv_replace, int, MPI_Request *, immediate_exchange)
REPLACEMENT(Isendrecv_replace_c, MPI_Count, MPI_Request *, immediate_exchange)
