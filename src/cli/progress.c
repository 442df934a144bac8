#include "cli/progress.h"

#include "base/clock.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#define SECONDS_BEFORE_FIRST 0.5
#define SECONDS_BETWEEN 0.1
#define ERASE_LINE "\r\033[K"

static void show(void *context, uint64_t done, uint64_t total)
{
    struct cli_progress *progress = context;
    if (total == 0 || seconds_now() < progress->next_time)
        return;
    fprintf(stderr, ERASE_LINE "%s: %3.0f%% of %.1f MB", program_invocation_name,
            100 * (double)done / (double)total, (double)total / 1e6);
    progress->next_time = seconds_now() + SECONDS_BETWEEN;
    progress->shown = true;
}

struct haul_progress cli_progress_start(struct cli_progress *progress)
{
    *progress = (struct cli_progress){.next_time = seconds_now() + SECONDS_BEFORE_FIRST};
    return (struct haul_progress){isatty(STDERR_FILENO) ? show : NULL, progress};
}

void cli_progress_stop(const struct cli_progress *progress)
{
    if (progress->shown)
        fputs(ERASE_LINE, stderr);
}
