/* The exported MPI functions. Each has its MPI_ and its PMPI_ name, because Open MPI's Fortran
 * bindings and part of MPICH's mpi_f08 call only the latter. */
#include "preload/front/binding.h"
#include "preload/process.h"

#include <pthread.h>
#include <stdbool.h>

/* Every argument of these functions is a pointer or an integer, which a 64-bit ABI passes in one
 * register or stack word. So they can be forwarded without knowing whose handles they are. */
typedef uintptr_t word;

#define WORDS_1(type) type a
#define WORDS_2(type) WORDS_1(type), type b
#define WORDS_3(type) WORDS_2(type), type c
#define WORDS_4(type) WORDS_3(type), type d
#define WORDS_5(type) WORDS_4(type), type e
#define WORDS_6(type) WORDS_5(type), type f
#define WORDS_7(type) WORDS_6(type), type g
#define WORDS_8(type) WORDS_7(type), type h
#define WORDS_9(type) WORDS_8(type), type i
#define WORDS_12(type) WORDS_9(type), type j, type k, type l

/* Zero is success in every MPI. */
enum {
    CALL_FAILED = 1
};

static atomic_bool bound;

/* MPI libraries call their own PMPI_ names; only the outermost call is the program's. */
static _Thread_local __attribute__((tls_model("initial-exec"))) unsigned depth;

static void bind_front(void)
{
    binding_make();
    bound = true;
}

static bool can_call(const any_function *route, const char *name)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!bound)
        pthread_once(&once, bind_front);
    if (!*route)
        notice("the program calls MPI_%s, which no library that it has loaded provides", name);
    return *route;
}

/* The coarse clock costs a few nanoseconds. It moves only at the kernel's tick, so the sum over
 * many calls is a sample of the time, as a profiler would take it. */
static uint64_t enter(void)
{
    depth++;
    return nanoseconds_on(CLOCK_MONOTONIC_COARSE);
}

static void leave(uint64_t start)
{
    if (depth == 1) {
        any_function after_call = front.after_call;
        if (after_call)
            after_call();
        uint64_t elapsed = nanoseconds_on(CLOCK_MONOTONIC_COARSE) - start;
        if (elapsed > 0)
            front.nanoseconds_in_mpi += elapsed;
    }
    depth--;
}

#define FORWARD(name, arity) ((int (*)(WORDS_##arity(word)))front.route.name)(WORDS_##arity())

#define EXPORT(name, arity)                                                                        \
    __attribute__((visibility("default"))) int PMPI_##name(WORDS_##arity(word));                   \
    __attribute__((visibility("default"), alias("PMPI_" #name))) int MPI_##name(                   \
        WORDS_##arity(word));                                                                      \
    int PMPI_##name(WORDS_##arity(word))

#define UNTIMED_ENTRY(name, arity)                                                                 \
    EXPORT(name, arity)                                                                            \
    {                                                                                              \
        return can_call(&front.route.name, #name) ? FORWARD(name, arity) : CALL_FAILED;            \
    }

#define TIMED_ENTRY(name, arity)                                                                   \
    EXPORT(name, arity)                                                                            \
    {                                                                                              \
        if (!can_call(&front.route.name, #name))                                                   \
            return CALL_FAILED;                                                                    \
        uint64_t start = enter();                                                                  \
        int code = FORWARD(name, arity);                                                           \
        leave(start);                                                                              \
        return code;                                                                               \
    }

STARTING_CALLS(UNTIMED_ENTRY)
WRAPPED_CALLS(TIMED_ENTRY)
TIMED_CALLS(TIMED_ENTRY)
