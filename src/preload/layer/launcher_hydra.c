/* MPICH's own launcher. MPICH does not export its PMI client, so this speaks PMI-1, a line each
 * way, on the socket that Hydra gave the rank. MPICH uses it only inside its own calls. */
#include "preload/layer/launcher.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* PMI-1's limit. */
enum {
    LONGEST_LINE = 1024
};

static bool announced;
static int hydra_socket;
static char store[LONGEST_LINE];

static long number_from_environment(const char *name)
{
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : -1;
}

/* Reads a byte at a time, so as to leave whatever follows for MPICH. */
static bool read_line(char line[LONGEST_LINE])
{
    for (char *end = line; end < line + LONGEST_LINE; end++) {
        if (TEMP_FAILURE_RETRY(read(hydra_socket, end, 1)) != 1)
            return false;
        if (*end == '\n') {
            *end = '\0';
            return true;
        }
    }
    return false;
}

static bool converse(const char *request, char reply[LONGEST_LINE])
{
    return dprintf(hydra_socket, "%s\n", request) > 0 && read_line(reply);
}

/* Hydra empties its cache of keys at the first greeting, and does not mind MPICH's second. */
static bool find_store(void)
{
    char reply[LONGEST_LINE];
    if (!converse("cmd=init pmi_version=1 pmi_subversion=1", reply) ||
        !converse("cmd=get_my_kvsname", reply))
        return false;
    const char *field = strstr(reply, " kvsname=");
    return field && sscanf(field, " kvsname=%1023s", store) == 1;
}

static bool ask(const char *command, long rank, const char *more_fields)
{
    char reply[LONGEST_LINE];
    return dprintf(hydra_socket, "cmd=%s kvsname=%s key=" LAUNCHER_KEY ".%ld%s\n", command, store,
                   rank, more_fields) > 0 &&
           read_line(reply) && strstr(reply, " rc=0");
}

static void announce(void)
{
    /* Other servers set PMI_FD too, but take only one greeting. */
    bool is_hydra = getenv("MPI_LOCALNRANKS");
    long rank = number_from_environment("PMI_RANK");
    hydra_socket = (int)number_from_environment("PMI_FD");
    announced =
        is_hydra && rank >= 0 && hydra_socket >= 0 && find_store() && ask("put", rank, " value=1");
}

static bool is_in_use(void)
{
    return announced;
}

static bool has_announced(int rank)
{
    return ask("get", rank, "");
}

const struct launcher hydra_launcher = {announce, is_in_use, has_announced};
