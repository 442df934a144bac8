#include "preload/layer/policy.h"

#include "preload/layer/gauge.h"
#include "preload/layer/job.h"
#include "preload/layer/lock.h"
#include "preload/layer/summary.h"
#include "preload/process.h"

#include <math.h>

enum {
    LONGEST_PAUSE = 512,              /* messages between trials, where compressing does not pay */
    EXPOSURE_NANOSECONDS = 250000000, /* long enough for the sampled time in MPI to be steady */
};

/* The receiver decodes in about the time that the sender took, and the rest is a safety margin. */
static const double cost_factor = 2.25;
/* The weight of the newest attempt in a class's score. */
static const double learning_rate = 0.25;

/* Messages of one element type and one power of two in size tend to be of one kind. */
struct message_class {
    double score; /* the recent mean of (gain - cost) / (gain + cost), which no outlier can swamp */
    unsigned pause, skips_left;
};

static pthread_mutex_t mutex = LOCK_INITIALIZER;
static struct message_class classes[2][64];
static _Atomic uint64_t gains;

static struct message_class *class_of(uint64_t size, enum haul_type element)
{
    return &classes[element == HAUL_F64][__builtin_clzll(size)];
}

/* A program that hides its messages behind computation gains nothing from a shorter wire. So a byte
 * is worth at most the time that the rank has lately spent in MPI for each byte that it sent. */
static double exposed_nanoseconds_per_byte(void)
{
    static double exposure = INFINITY;
    static uint64_t start, time_at_start, bytes_at_start;
    uint64_t now = nanoseconds_on(CLOCK_MONOTONIC_COARSE);
    if (now - start < EXPOSURE_NANOSECONDS)
        return exposure;
    uint64_t time = front->nanoseconds_in_mpi, bytes = summary_bytes_sent();
    if (start > 0 && bytes > bytes_at_start)
        exposure = (double)(time - time_at_start) / (double)(bytes - bytes_at_start);
    start = now;
    time_at_start = time;
    bytes_at_start = bytes;
    return exposure;
}

bool policy_wants(int member, uint64_t size, enum haul_type element)
{
    if (!policy_considers(size))
        return false;
    if (job_mode() == COMPRESS_ALWAYS)
        return true;
    if (!job_is_remote(member))
        return false;
    struct message_class *class = class_of(size, element);
    lock(&mutex);
    bool wanted = class->skips_left == 0;
    if (!wanted)
        class->skips_left--;
    unlock(&mutex);
    return wanted;
}

void policy_learn(uint64_t size, enum haul_type element, uint64_t length, uint64_t nanoseconds)
{
    if (job_mode() == COMPRESS_ALWAYS) {
        gains++;
        return;
    }
    struct message_class *class = class_of(size, element);
    lock(&mutex);
    double worth = fmin(gauge_nanoseconds_per_byte(), exposed_nanoseconds_per_byte());
    double gain = (double)(size - length) * worth;
    double cost = cost_factor * (double)(nanoseconds + 1);
    class->score += learning_rate * ((gain - cost) / (gain + cost) - class->score);
    if (class->score > 0) {
        class->pause = 0;
        gains++;
    } else if (gain <= cost) {
        class->skips_left = class->pause;
        if (class->pause < LONGEST_PAUSE)
            class->pause = class->pause > 0 ? 2 * class->pause : 1;
    }
    unlock(&mutex);
}

uint64_t policy_gains(void)
{
    return gains;
}
