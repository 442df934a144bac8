/* A random program, seeded by SEED. All ranks draw the same plan of messages, so each can tell
 * which one MPI's matching rules must give it. */
#include "harness.h"

#include <pthread.h>

enum {
    ROUNDS = 12,
    MESSAGES = 24,
    TAGS = 3,
    THREADS = 3,
    CAPACITY = 7 * 25000,
};

struct message {
    int source, target, tag, size, seed;
    bool pending;
    uint8_t *bytes;
    MPI_Request request;
};

/* Threads share one communicator, so that each one's probes meet the messages of the others. */
struct player {
    int first_tag;
    bool alone;
    MPI_Comm meeting;
    uint64_t plan_state, own_state;
    struct message plan[MESSAGES];
    uint8_t buffer[CAPACITY], spread[CAPACITY / 7 * 8];
};

static int draw(uint64_t *state, int choices)
{
    return (int)(next_random(state) % (uint32_t)choices);
}

static int draw_size(uint64_t *state)
{
    int frame_like = 251 + 2 * draw(state, 2);
    int sizes[] = {draw(state, 2000), 8 * draw(state, 20000), draw(state, 100000),
                   256 * (2 + draw(state, 3)) + frame_like, 256 * draw(state, 600) + frame_like};
    return sizes[draw(state, 5)];
}

static void start_send(struct player *player, struct message *message)
{
    message->bytes = malloc((size_t)message->size + 1);
    CHECK(message->bytes);
    fill(message->bytes, message->size, message->seed);
    MPI_Datatype type;
    if (draw(&player->own_state, 2))
        MPI_Type_contiguous(message->size, MPI_BYTE, &type);
    else
        MPI_Type_vector(1, message->size, 1, MPI_BYTE, &type);
    MPI_Type_commit(&type);
    (draw(&player->own_state, 3) ? MPI_Isend : MPI_Issend)(message->bytes, 1, type, message->target,
                                                           message->tag, WORLD, &message->request);
    MPI_Type_free(&type);
}

static void start_round(struct player *player)
{
    uint64_t *state = &player->plan_state;
    for (struct message *message = player->plan; message < player->plan + MESSAGES; message++) {
        *message = (struct message){.request = MPI_REQUEST_NULL};
        message->source = draw(state, ranks);
        message->target = draw(state, ranks);
        message->tag = player->first_tag + draw(state, TAGS);
        message->size = draw_size(state);
        message->seed = draw(state, 1000);
        message->pending = message->target == rank;
        if (message->source == rank)
            start_send(player, message);
    }
}

/* Given the source that MPI chose, the oldest message that fits the tag is the only right one. */
static struct message *check_match(struct player *player, int tag, const MPI_Status *status)
{
    struct message *message = player->plan;
    while (!message->pending || message->source != status->MPI_SOURCE ||
           (tag != MPI_ANY_TAG && tag != message->tag))
        CHECK(++message < player->plan + MESSAGES);
    CHECK(status->MPI_TAG == message->tag && count_of(status, MPI_BYTE) == message->size);
    return message;
}

/* In elements of seven bytes out of eight, so that the last is seldom whole. */
static void receive_spread(struct player *player, int source, int tag, MPI_Status *status)
{
    MPI_Datatype seven, type;
    MPI_Type_contiguous(7, MPI_BYTE, &seven);
    MPI_Type_create_resized(seven, 0, 8, &type);
    MPI_Type_commit(&type);
    MPI_Recv(player->spread, CAPACITY / 7, type, source, tag, WORLD, status);
    for (int i = 0, size = count_of(status, MPI_BYTE); i < size; i++)
        player->buffer[i] = player->spread[i / 7 * 8 + i % 7];
    MPI_Type_free(&type);
    MPI_Type_free(&seven);
}

static void receive_somehow(struct player *player, int source, int tag, MPI_Status *status)
{
    MPI_Request request;
    MPI_Message matched;
    switch (draw(&player->own_state, 5)) {
    case 0:
        MPI_Recv(player->buffer, CAPACITY, MPI_BYTE, source, tag, WORLD, status);
        break;
    case 1:
        MPI_Probe(source, tag, WORLD, status);
        MPI_Recv(player->buffer, check_match(player, tag, status)->size, MPI_BYTE,
                 status->MPI_SOURCE, tag, WORLD, status);
        break;
    case 2:
        MPI_Mprobe(source, tag, WORLD, &matched, status);
        MPI_Mrecv(player->buffer, check_match(player, tag, status)->size, MPI_BYTE, &matched,
                  status);
        break;
    case 3:
        MPI_Recv_init(player->buffer, CAPACITY, MPI_BYTE, source, tag, WORLD, &request);
        MPI_Start(&request);
        for (int done = false; !done;)
            MPI_Test(&request, &done, status);
        MPI_Request_free(&request);
        break;
    default:
        receive_spread(player, source, tag, status);
    }
}

/* Probes for, or receives, a message like some pending one. False if none is pending. */
static bool take_turn(struct player *player)
{
    uint64_t *state = &player->own_state;
    const struct message *model = NULL;
    for (int i = 0, first = draw(state, MESSAGES); i < MESSAGES && !model; i++)
        if (player->plan[(first + i) % MESSAGES].pending)
            model = &player->plan[(first + i) % MESSAGES];
    if (!model)
        return false;
    int source = draw(state, 3) ? model->source : MPI_ANY_SOURCE;
    int tag = draw(state, 3) || !player->alone ? model->tag : MPI_ANY_TAG;
    MPI_Status status;
    if (draw(state, 3) == 0) {
        MPI_Probe(source, tag, WORLD, &status);
        check_match(player, tag, &status);
        return true;
    }
    receive_somehow(player, source, tag, &status);
    struct message *message = check_match(player, tag, &status);
    CHECK(holds(player->buffer, message->size, message->seed));
    message->pending = false;
    return true;
}

static void *play(void *argument)
{
    struct player *player = argument;
    for (int round = 0; round < ROUNDS; round++) {
        start_round(player);
        while (take_turn(player))
            continue;
        for (int i = 0; i < MESSAGES; i++) {
            MPI_Wait(&player->plan[i].request, MPI_STATUS_IGNORE);
            free(player->plan[i].bytes);
        }
        MPI_Barrier(player->meeting);
    }
    MPI_Comm_free(&player->meeting);
    return NULL;
}

static void play_on_threads(int count)
{
    const char *text = getenv("SEED");
    uint64_t seed = text ? strtoull(text, NULL, 10) : 0;
    struct player *players = blank((size_t)count * sizeof *players);
    pthread_t threads[THREADS];
    for (int i = 0; i < count; i++) {
        players[i].first_tag = i * TAGS;
        players[i].alone = count == 1;
        players[i].plan_state = seed * THREADS + (uint64_t)i;
        players[i].own_state = ~players[i].plan_state * 1000 + (uint64_t)rank;
        MPI_Comm_dup(WORLD, &players[i].meeting);
    }
    for (int i = 1; i < count; i++)
        CHECK(pthread_create(&threads[i], NULL, play, &players[i]) == 0);
    play(&players[0]);
    for (int i = 1; i < count; i++)
        pthread_join(threads[i], NULL);
}

static void once_random(int size)
{
    (void)size;
    play_on_threads(1);
}

static void once_random_threads(int size)
{
    (void)size;
    play_on_threads(THREADS);
}

const struct test_case random_cases[] = {
    {"once_random", once_random},
    {"once_random_threads", once_random_threads},
    {NULL, NULL},
};
