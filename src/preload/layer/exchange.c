#include "preload/layer/exchange.h"

#include "preload/layer/receive.h"
#include "preload/layer/send.h"

bool exchange_needs_layer(struct exchange *exchange)
{
    if (!transfer_examine(&exchange->send) || !transfer_examine(&exchange->receive))
        return false;
    struct communicator *communicator = exchange->send.communicator;
    return communicator_link(communicator, exchange->send.peer) != PLAIN_LINK ||
           communicator_may_receive_frames(communicator, exchange->receive.peer);
}

int exchange_start(const struct exchange *exchange, struct operation **operation)
{
    *operation = operation_create(&exchange->receive);
    struct operation *send = operation_create(&exchange->send);
    (*operation)->partner = send;
    TRY(exchange->replaces ? send_start_from_copy(send) : send_start(send));
    return receive_start(*operation);
}
