#include "lineup.h"

#include "support.h"

static void add(struct lineup *lineup, struct contender contender)
{
    lineup->contenders[lineup->count++] = contender;
}

static void add_shorthaul(struct lineup *lineup, const char *isa, unsigned threads)
{
    struct haul_error error;
    struct contender contender;
    check(contender_shorthaul(isa, threads, &contender, &error), &error);
    add(lineup, contender);
}

static void add_every_isa(struct lineup *lineup)
{
    static const char *const best_first[] = {"avx512-gfni", "avx512", "avx2", "neon", "portable"};
    for (size_t i = 0; i < COUNT_OF(best_first); i++) {
        struct contender contender;
        if (contender_shorthaul(best_first[i], 1, &contender, NULL) == HAUL_OK)
            add(lineup, contender);
    }
}

struct lineup lineup_create(const char *only_isa, unsigned entrants)
{
    struct lineup lineup = {0};
    add(&lineup, contender_memcpy(1));
    if (only_isa)
        add_shorthaul(&lineup, only_isa, 1);
    else
        add_every_isa(&lineup);
    if (entrants & WITH_ZFP)
        add(&lineup, contender_zfp());
    if (entrants & WITH_BLOSC2) {
        add(&lineup, contender_blosc2(false));
        add(&lineup, contender_blosc2(true));
    }
    if (entrants & WITH_TWO_THREAD_MEMCPY)
        add(&lineup, contender_memcpy(2));
    if (entrants & WITH_TWO_THREADS)
        add_shorthaul(&lineup, lineup.contenders[LEADING_LANE].isa, 2);
    return lineup;
}

void lineup_destroy(struct lineup *lineup)
{
    for (size_t lane = 0; lane < lineup->count; lane++)
        lineup->contenders[lane].destroy(lineup->contenders[lane].state);
}
