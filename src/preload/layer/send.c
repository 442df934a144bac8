#include "preload/layer/send.h"

#include "preload/layer/channel.h"
#include "preload/layer/frame.h"
#include "preload/layer/policy.h"
#include "preload/layer/pool.h"
#include "preload/layer/summary.h"
#include "preload/process.h"

static int member_of(const struct transfer *transfer)
{
    return communicator_link(transfer->communicator, transfer->peer);
}

static bool size_may_be_framed(uint64_t size)
{
    return policy_considers(size) || frame_kind_of(size) != FRAME_NONE;
}

bool send_may_be_framed(struct transfer *transfer)
{
    return transfer_examine(transfer) && member_of(transfer) != PLAIN_LINK;
}

bool send_needs_layer(struct transfer *transfer)
{
    if (!send_may_be_framed(transfer))
        return false;
    if (size_may_be_framed(transfer->size))
        return true;
    summary_count_plain(transfer->size);
    return false;
}

static int send_plain(struct operation *operation, const struct transfer *transfer)
{
    if (member_of(transfer) != PLAIN_LINK)
        summary_count_plain(transfer->size);
    return transfer_send(transfer, &operation->inner);
}

/* Gives the bytes of the message in a buffer of the pool, which the caller returns. */
static int pack(const struct transfer *transfer, uint8_t **packed)
{
    *packed = pool_take_buffer(transfer->size);
    int code = *packed ? transfer_pack(transfer, *packed, transfer->size) : MPI_ERR_NO_MEM;
    return raise_error(transfer->comm, code);
}

static int send_plain_copy(struct operation *operation)
{
    const struct transfer *transfer = &operation->transfer;
    TRY(pack(transfer, &operation->staging));
    struct transfer copy = transfer_of_bytes(transfer, operation->staging, transfer->size);
    return send_plain(operation, &copy);
}

static void await_release(struct operation *operation)
{
    operation->inner = hold_settle(&operation->hold);
    operation->past_cancelling = true;
}

static int send_synchronously(struct operation *operation, struct transfer *wire, uint32_t ticket)
{
    wire->mode = SEND_SYNCHRONOUS;
    hold_allow(&operation->hold, member_of(wire), ticket);
    int code = transfer_send(wire, &operation->inner);
    if (code == MPI_SUCCESS)
        operation->then = await_release;
    else
        hold_settle(&operation->hold);
    return code;
}

/* Takes over the draft's frame. */
static int send_frame(struct operation *operation, const struct frame_draft *draft, size_t length)
{
    struct transfer wire = transfer_of_bytes(&operation->transfer, draft->frame, length);
    if (draft->kind == FRAME_SYNCHRONOUS && wire.mode != SEND_SYNCHRONOUS) {
        /* The program's send must not wait for a receive, so another operation does that. */
        struct operation *carrier = operation_create(&wire);
        carrier->staging = draft->frame;
        int code = send_synchronously(carrier, &wire, draft->ticket);
        operation_abandon(carrier);
        return code;
    }
    operation->staging = draft->frame;
    if (draft->kind == FRAME_SYNCHRONOUS)
        return send_synchronously(operation, &wire, draft->ticket);
    return transfer_send(&wire, &operation->inner);
}

static int send_stored(struct operation *operation, const struct frame_draft *draft)
{
    size_t tail_size;
    size_t length = frame_store(draft, &tail_size);
    channel_post_tail(member_of(&operation->transfer), draft->ticket,
                      draft->message + draft->size - tail_size, tail_size);
    summary_count_frame(draft->size, length + tail_size);
    return send_frame(operation, draft, length);
}

/* Gives the frame's length, or 0. The work since `start` counts as the cost of compressing. */
static size_t compress(const struct frame_draft *draft, enum haul_type element, uint64_t start)
{
    struct haul_codec *codec = pool_take_codec();
    size_t length = codec ? frame_compress(draft, codec, element) : 0;
    pool_return_codec(codec);
    policy_learn(draft->size, element, length ? length : draft->size, nanoseconds_now() - start);
    return length;
}

static struct frame_draft draft_for(const struct transfer *transfer, const uint8_t *message)
{
    /* The shortest frame is synchronous, and a message of that length fits no other. */
    bool synchronous = transfer->mode == SEND_SYNCHRONOUS || transfer->size == FRAME_SHORTEST;
    return (struct frame_draft){
        .message = message,
        .size = transfer->size,
        .kind = synchronous ? FRAME_SYNCHRONOUS : FRAME_STANDARD,
        .ticket = channel_next_ticket(),
        .frame = pool_take_buffer(transfer->size),
    };
}

struct plan {
    bool compress, escape, readable;
    enum haul_type element;
};

static struct plan plan_for(const struct transfer *transfer)
{
    int member = member_of(transfer);
    if (member == PLAIN_LINK || !size_may_be_framed(transfer->size))
        return (struct plan){0};
    struct datatype_shape shape = datatype_examine(transfer->type);
    struct plan plan = {
        .compress = policy_wants(member, transfer->size, shape.element),
        .escape = frame_kind_of(transfer->size) != FRAME_NONE,
        .element = shape.element,
    };
    bool on_host = (plan.compress || plan.escape) && !transfer_may_be_on_device(transfer, &shape);
    plan.compress &= on_host;
    plan.readable = on_host && shape.dense;
    return plan;
}

/* Sets `*framed` unless the message is better sent as it is. */
static int try_frame(struct operation *operation, const struct plan *plan, bool *framed)
{
    const struct transfer *transfer = &operation->transfer;
    uint64_t start = nanoseconds_now();
    uint8_t *packed = NULL;
    int code = plan->readable ? MPI_SUCCESS : pack(transfer, &packed);
    struct frame_draft draft = draft_for(transfer, packed ? packed : transfer->buffer);
    if (code == MPI_SUCCESS && !draft.frame && plan->escape)
        code = raise_error(transfer->comm, MPI_ERR_NO_MEM);

    bool ready = code == MPI_SUCCESS && draft.frame;
    size_t length = ready && plan->compress ? compress(&draft, plan->element, start) : 0;
    *framed = ready && (length > 0 || plan->escape);
    if (length > 0) {
        summary_count_frame(draft.size, length);
        code = send_frame(operation, &draft, length);
    } else if (*framed) {
        code = send_stored(operation, &draft);
    } else {
        pool_return_buffer(draft.frame);
    }
    pool_return_buffer(packed);
    return code;
}

static int start(struct operation *operation, bool from_copy)
{
    struct plan plan = plan_for(&operation->transfer);
    bool framed = false;
    if (plan.compress || plan.escape)
        TRY(try_frame(operation, &plan, &framed));
    if (framed)
        return MPI_SUCCESS;
    return from_copy ? send_plain_copy(operation) : send_plain(operation, &operation->transfer);
}

int send_start(struct operation *operation)
{
    return start(operation, false);
}

int send_start_from_copy(struct operation *operation)
{
    return start(operation, true);
}
