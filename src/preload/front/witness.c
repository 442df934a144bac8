#include "preload/front/witness.h"

#include "preload/process.h"
#include "preload/settings.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>

/* Above the descriptors that scripts name, and that shells keep for themselves. */
enum {
    LOWEST_DESCRIPTOR = 512
};

/* A copy of standard error, which many programs close before destructors run. */
static int descriptor = -1;
static struct stat stream;
static long faults_at_start;

static bool is_started_process(void)
{
    const char *process = getenv(PROCESS_VARIABLE);
    return process && strtol(process, NULL, 10) == getpid();
}

/* Grows whenever a child is waited for. */
static long faults_of_children(void)
{
    struct rusage usage;
    return getrusage(RUSAGE_CHILDREN, &usage) == 0 ? usage.ru_minflt : 0;
}

/* The program may have closed the descriptor, and opened a file of its own under that number. */
static bool descriptor_is_ours(void)
{
    struct stat now;
    return descriptor >= 0 && fstat(descriptor, &now) == 0 && now.st_dev == stream.st_dev &&
           now.st_ino == stream.st_ino;
}

__attribute__((constructor)) static void witness_start(void)
{
    if (!is_started_process() || fstat(STDERR_FILENO, &stream) != 0)
        return;
    descriptor = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, LOWEST_DESCRIPTOR);
    faults_at_start = faults_of_children();
}

void witness_dismiss(void)
{
    if (descriptor_is_ours())
        close(descriptor);
    descriptor = -1;
}

/* A process that ran children may be a wrapper, whose child used MPI and has reported. */
__attribute__((destructor)) static void witness_report(void)
{
    if (descriptor_is_ours() && is_started_process() && faults_of_children() == faults_at_start)
        notice_to(descriptor, "%s used no shared MPI library, so nothing was compressed",
                  program_invocation_short_name);
}
