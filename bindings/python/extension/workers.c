#include "workers.h"

#include "errors.h"
#include "names.h"

enum {
    MAX_IDLE = 32
};

/* The worker that was used last, whose memory is warmest, comes last. */
static struct worker idle[MAX_IDLE];
static size_t idle_count;

static struct worker remove_idle(size_t index)
{
    struct worker worker = idle[index];
    idle_count--;
    memmove(&idle[index], &idle[index + 1], (idle_count - index) * sizeof *idle);
    return worker;
}

static void destroy(struct worker worker)
{
    haul_codec_destroy(worker.codec);
    if (worker.device)
        haul_device_close(worker.device);
    free(worker.scratch);
}

static enum haul_status equip_on_device(struct worker *worker, struct haul_error *error)
{
    enum haul_status status =
        haul_device_open(worker->place.backend, worker->place.number, &worker->device, error);
    if (status != HAUL_OK)
        return status;
    status = haul_codec_create_on(worker->device, &worker->codec, error);
    if (status != HAUL_OK)
        haul_device_close(worker->device);
    return status;
}

static bool create(struct place place, struct worker *worker)
{
    *worker = (struct worker){.place = place};
    struct haul_error error;
    PyThreadState *thread = PyEval_SaveThread(); /* a driver can take seconds to start */
    enum haul_status status =
        place.backend ? equip_on_device(worker, &error)
                      : haul_codec_create((unsigned)place.threads, &worker->codec, &error);
    PyEval_RestoreThread(thread);
    return succeeded(status, &error);
}

static bool same_place(struct place first, struct place second)
{
    return first.backend == second.backend &&
           (first.backend ? first.number == second.number : first.threads == second.threads);
}

int device_from_python(PyObject *device, void *result)
{
    struct place *place = result;
    const char *name;
    place->backend = 0;
    place->number = 0;
    return device == Py_None || (PyArg_ParseTuple(device, "sI", &name, &place->number) &&
                                 names_parse(&backend_names, name, &place->backend));
}

bool worker_take(struct place place, struct worker *worker)
{
    if (place.threads < 0) {
        raise_error("ArgumentError", "threads is %d; give a count, or 0 for one a CPU",
                    place.threads);
        return false;
    }
    for (size_t index = idle_count; index-- > 0;) {
        if (same_place(idle[index].place, place)) {
            *worker = remove_idle(index);
            return true;
        }
    }
    return create(place, worker);
}

void worker_give_back(const struct worker *worker)
{
    if (idle_count == MAX_IDLE)
        destroy(remove_idle(0));
    idle[idle_count++] = *worker;
}

bool worker_reserve(struct worker *worker, size_t size)
{
    if (size <= worker->scratch_size)
        return true;
    free(worker->scratch);
    worker->scratch = malloc(size);
    worker->scratch_size = worker->scratch ? size : 0;
    if (!worker->scratch)
        raise_error("OutOfMemoryError", "out of memory for a stream of %zu bytes", size);
    return worker->scratch != NULL;
}

void workers_reset_after_fork(void)
{
    while (idle_count > 0) {
        struct worker worker = idle[--idle_count];
        if (!worker.device) /* a call to the parent's driver could hang */
            destroy(worker);
    }
}
